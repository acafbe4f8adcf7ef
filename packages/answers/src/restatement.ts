import type { Answer } from './claim.js';
import { unitWords, withoutMarkup } from './context.js';
import { restates, roundsTo } from './equal.js';
import { numbersIn } from './quantity.js';

// A restatement puts an answer in a second way: "√37 ≈ 6.08", "90 minutes (1.5 hours)".

/** All that stands between a value and its restatement, the first one's unit included. */
export const RESTATING_GAP =
  /^[^\d.,;:(=≈~\n]{0,24}?(?:,? ?\(|,? or |, | ?[=≈~] ?| ?\\approx ?| (?=which|about|approx|roughly))(?:(?:or|which|that's|that|is|i\.e\.,?|equals?|about|approx(?:imately|\.)?|roughly|around|[=≈~]|\\approx) ?)*$/;

/** A value with the unit that follows it. */
export function withUnit(value: string, after: string): string {
  const unit = /\d$/.test(value) ? unitWords(after).replace(/(?:^| )(?:or|and|if|is|in|to)\b.*/, '') : '';
  return `${value} ${unit}`.trim();
}

/** The second form that a reply gives its answer, if it truly is the same value. */
export function restatementOf({
  text,
  after = '',
}: Pick<Answer, 'text' | 'after'>): { text: string } | undefined {
  const [, exact, sign, rounded] = /^(?:.*=)?([^=]+?)(≈|\\approx| ~ |=)([^=≈]+)$/s.exec(text) ?? [];
  if (sign === '=' && roundsTo(exact.trim(), rounded.trim())) return { text: exact.trim() };
  const isInside = sign !== undefined && sign !== '=';
  if (!isInside && !/\d/.test(after)) return undefined;
  const first = (isInside ? exact : (rounded ?? text)).trim();
  // A dollar sign before digits that no other closes is a unit.
  const rest = (isInside ? sign + rounded + after : after)
    .split(/(\$(?=\d[^$]*$))/)
    .map((part) => (part === '$' ? part : withoutMarkup(part)))
    .join('');
  const [second] = numbersIn(rest);
  if (!second || !RESTATING_GAP.test(rest.slice(0, second.start))) return undefined;
  const other = withUnit(second.text, rest.slice(second.end));
  const isSame = roundsTo(first, second.text) ?? restates(withUnit(first, rest), other);
  return isSame ? { text: other } : undefined;
}
