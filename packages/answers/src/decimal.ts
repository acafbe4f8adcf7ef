const SIMPLE_INTEGER = /^(?:0|-?[1-9]\d*)$/;
const PLAIN_NUMBER = /^-?\$?(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?$/;

export function significantDigits(decimal: string): number {
  return decimal.replace(/\D/g, '').replace(/^0+/, '').length;
}

function withoutExponent(value: number): string {
  const [digits, exponent] = String(Math.abs(value)).split('e');
  if (exponent === undefined) return String(value);
  const [bare, shift] = [digits.replace('.', ''), Number(exponent)];
  return (
    (value < 0 ? '-' : '') + (shift < 0 ? `0.${'0'.repeat(-shift - 1)}${bare}` : bare.padEnd(shift + 1, '0'))
  );
}

/** A finite float in plain decimal. A closing run of zeros or nines is binary noise, and is rounded off. */
export function floatText(value: number): string {
  const text = withoutExponent(value);
  if (Number.isInteger(value) || significantDigits(text) < 16) return text;
  const rounded = (digits: number): string => withoutExponent(Number(value.toPrecision(digits)));
  if (significantDigits(rounded(15)) <= 13) return rounded(15);
  // Subtraction magnifies noise: 100.1 - 100 is 0.09999999999999432.
  return Math.abs(value) < 1e7 && significantDigits(rounded(12)) <= 8 ? rounded(12) : text;
}

/** Removes the noise from a decimal that is, digit for digit, a printed float. */
export function withoutNoise(decimal: string): string {
  return decimal.length > 16 && decimal.includes('.') && String(Number(decimal)) === decimal
    ? floatText(Number(decimal))
    : decimal;
}

/** One spelling for each short plain number, so that the commonest answers compare without parsing. */
export function plainNumber(text: string): string | undefined {
  if (text.length > 14) return undefined;
  if (SIMPLE_INTEGER.test(text)) return text;
  return PLAIN_NUMBER.test(text) ? withoutExponent(Number(text.replace(/[$,]/g, ''))) : undefined;
}

/** Moves the minus that spreadsheets and ledgers put after a number: 6- is -6. */
export function withLeadingMinus(text: string): string {
  return text.endsWith('-') ? text.replace(/^([$€£]?\d[\d,.]*%?) ?-$/, '-$1') : text;
}
