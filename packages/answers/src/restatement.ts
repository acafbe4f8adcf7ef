import { unitWords, withoutMarkup } from './context.js';
import { isFarFrom, restates, roundsTo } from './equal.js';
import { wholeValuesIn } from './plain-formula.js';
import { numbersIn } from './quantity.js';
import { measureOf } from './units.js';

// A restatement puts an answer in a second way: "√37 ≈ 6.08", "90 minutes (1.5 hours)".

/** All that stands between a value and its restatement, the first one's unit included. */
export const RESTATING_GAP =
  /^[^\d.,;:(=≈~\n]{0,24}?(?:[.\n]\s+Th(?:at|is)(?:'s| is) |,? ?\(|,? or |, | ?[=≈~] ?| ?\\approx ?| (?=which|about|approx|roughly))(?:(?:or|which|that's|that|is|i\.e\.,?|equals?|about|an?\b|approx(?:imately|\.)?|roughly|around|exactly|equivalent to|the same as|[=≈~]|\\approx) ?)*$/;

/** A value with the unit that follows it, and any smaller part: "2 hours and 24 minutes". */
export function withUnit(value: string, after: string): string {
  const parts = /^ [a-z]+,? (?:and )?\d+ [a-z]+/.exec(after)?.[0];
  if (parts && measureOf(value + parts)?.form === 'mixed') return value + parts;
  const unit = /\d$/.test(value)
    ? unitWords(after).replace(/(?:^| )(?:or|and|if|is|in|to|which)\b.*/, '')
    : '';
  return `${value} ${unit}`.trim();
}

/** An answer that ends on a second value: `x = \sqrt{2} \approx 1.41`. */
const TWO_FORMS = /^(?:.*=)?([^=]+?)(≈|\\approx| ~ |=)([^=≈]+)$/s;

/** The number that opens the text after a value, if it is the same value. */
function restatedIn(after: string, value: string): string | undefined {
  // A dollar sign before digits, with no other to close it, is a unit.
  const [plain, price = ''] = after.split(/(?=\$\d[^$]*$)/);
  const rest = withoutMarkup(plain) + price;
  const [second] = /[√π]/.test(rest) ? wholeValuesIn(rest) : numbersIn(rest);
  if (!second || !RESTATING_GAP.test(rest.slice(0, second.start))) return undefined;
  const other = withUnit(second.text, rest.slice(second.end));
  return (roundsTo(value, second.text) ??
    roundsTo(second.text, value) ??
    restates(withUnit(value, rest), other))
    ? other
    : undefined;
}

/** The second form that a reply gives its answer, in the answer or just after it, if it truly is the same value. */
export function restatementOf(text: string, after = ''): string | undefined {
  if (!/[=≈~]|\\approx/.test(text)) return /\d/.test(after) ? restatedIn(after, text) : undefined;
  const [, first, sign, second] = TWO_FORMS.exec(text)?.map((part) => part.trim()) ?? [];
  if (!sign) return undefined;
  if (sign !== '=') return restatedIn(`${sign} ${second}${after}`, first);
  return roundsTo(first, second) ? first : restatedIn(after, second);
}

/** Whether an answer gives a value and then a rounding that is not that value's: `sin 30° ≈ 0.87`. */
export function isMisrounded(text: string): boolean {
  if (!/≈|\\approx/.test(text)) return false;
  const [, first, sign, second] = TWO_FORMS.exec(text)?.map((part) => part.trim()) ?? [];
  return sign !== undefined && sign !== '=' && isFarFrom(first, second);
}
