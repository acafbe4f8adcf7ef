import { plainNumber } from './decimal.js';
import { combine, isDefined, POINTS, type Value, valueAt, variablesOf } from './evaluate.js';
import { readLines } from './listing.js';
import { optionNamed, optionsOf } from './options.js';
import { orderCounts } from './order.js';
import { tree } from './parse.js';
import { formatRational, rational } from './rational.js';
import { read } from './read.js';
import { type Formula, type Reading, structureOf } from './reading.js';
import { baseUnitOf, inBaseUnit, measureOf, namesUnit } from './units.js';

/** So many of a formula's values are shown in its key. The rest go into a hash, with fewer digits. */
const SHOWN_VALUES = 3;
/** Units that are so often left out that a key leaves them out too. */
const IMPLIED_UNITS = ['$', '°', '%'];

const digits = (value: number, count = 11): string => String(Number(value.toPrecision(count)));

/** √2 √8 is computed in floats, but shares its key with 4. */
function asFraction(value: number): string | undefined {
  for (let bottom = 1; bottom <= 1000 && Math.abs(value) < 1e7; bottom++) {
    const top = Math.round(value * bottom);
    const fraction =
      Math.abs(top / bottom - value) <= 1e-14 * Math.abs(value) && rational(BigInt(top), BigInt(bottom));
    if (fraction) return formatRational(fraction);
  }
  return undefined;
}

function complexKey({ near: [real, imaginary] }: Value, format: (part: number) => string): string {
  if (imaginary === 0) return format(real);
  return `${real === 0 ? '' : format(real)}${imaginary < 0 ? '-' : real === 0 ? '' : '+'}${format(Math.abs(imaginary))}i`;
}

/** FNV-1a. */
function hash(text: string): string {
  let state = 2166136261;
  for (let at = 0; at < text.length; at++) state = Math.imul(state ^ text.charCodeAt(at), 16777619);
  return (state >>> 0).toString(36);
}

const valuesOf = ({ node }: Pick<Formula, 'node'>): Value[] => POINTS.map((point) => valueAt(node, point));

function sampledKey({ node }: Formula, values: Value[]): string {
  if (!values.some(isDefined)) return structureOf(node).replace(/^\(0-\\infty\)$/, '-\\infty');
  const texts = values.map((value, point) =>
    isDefined(value) ? complexKey(value, (part) => digits(part, point < SHOWN_VALUES ? 11 : 5)) : '?',
  );
  return `f(${variablesOf(node).join(',')})[${texts.slice(0, SHOWN_VALUES).join(' ')} ${hash(texts.join())}]`;
}

function formulaKey(formula: Formula): string {
  if (!formula.constant) {
    const key = sampledKey(formula, valuesOf(formula));
    const [name] = variablesOf(formula.node);
    return key === sampledKey(formula, valuesOf({ node: tree('symbol', [], name) })) ? name : key;
  }
  const value = valueAt(formula.node, 0);
  if (!isDefined(value)) return sampledKey(formula, []);
  if (value.exact) return formatRational(value.exact);
  return complexKey(value, (part) => asFraction(part) ?? `${digits(part)}…`);
}

function keyOf(reading: Reading): string {
  if (reading.result) return keyOf(reading.result);
  if (reading.kind === 'label') return reading.text;
  if (reading.kind === 'formula') return formulaKey(reading);
  if (reading.kind === 'ordered') {
    const [open, close] = /^[([]/.test(reading.brackets) ? reading.brackets : [`${reading.brackets}(`, ')'];
    return `${open}${reading.items.map(keyOf).join(', ')}${close}`;
  }
  if (reading.kind === 'unordered') {
    // Names matter once they differ: "a = 1, b = 2" is not "a = 2, b = 1".
    const named = new Set(reading.items.flatMap((item) => item.name ?? [])).size > 1;
    const keys = reading.items.map((item) => (named && item.name ? `${item.name}=` : '') + keyOf(item));
    return `{${keys.sort().join(', ')}}`;
  }
  if (!reading.relation) return '';
  const { sign, difference } = reading.relation;
  // Dividing by the first value gives all multiples of a relation one key.
  const values = valuesOf(difference);
  const scaled = values.map((value) => combine('/', value, values[0]));
  const flipped = sign[0] === '<' && values[0].near[0] < 0;
  return `${sampledKey(difference, scaled)} ${flipped ? sign.replace('<', '>') : sign} 0`;
}

/**
 * Like {@link answerKey}, for the answers to one question. A unit that the question names is left out,
 * so that "3 hours" and "3" vote together on "How many hours?". An option's text has the key of its letter.
 *
 * @param answer - An answer as `extractAnswer` gives it.
 * @param question - The question's text.
 */
export function voteKey(answer: string, question: string): string {
  const option = optionNamed(answer, optionsOf(question));
  if (option) return option.letter;
  const grid = readLines(answer);
  if (grid?.includes('\n')) return grid;
  const plain = plainNumber(answer);
  if (plain !== undefined && !plain.includes('.')) return plain;
  const measure = measureOf(answer);
  const { name, withRate } = measure && measure.form !== 'joined' ? baseUnitOf(measure) : {};
  if (!measure || !name) {
    const reading = read(grid ?? answer);
    const isSequence =
      reading.kind === 'unordered' &&
      reading.notation?.name === 'list' &&
      reading.items.length > 1 &&
      orderCounts(answer, answer, question);
    return isSequence ? reading.items.map(keyOf).join(', ') : keyOf(reading);
  }
  const isImplied = IMPLIED_UNITS.includes(name) && measure.unit?.factor === '1';
  if (measure.form !== 'mixed' && (isImplied || namesUnit(question, measure)))
    return keyOf(read(measure.amount));
  const amount = read(inBaseUnit(measure, Boolean(withRate)));
  if (measure.amount.includes(',') || amount.kind !== 'formula') return keyOf(read(answer));
  return IMPLIED_UNITS.includes(name) ? keyOf(amount) : `${keyOf(amount)} ${name}`;
}

/**
 * A canonical key to group votes by: `18`, `3/4`, `yes`, `C`, `7200 s`. Measures are keyed in a base unit, and
 * irrational numbers and formulas by their values, so show and grade one of the answers behind a key rather than the key.
 *
 * @param answer - An answer as {@link extractAnswer} gives it.
 */
export function answerKey(answer: string): string {
  return voteKey(answer, '');
}
