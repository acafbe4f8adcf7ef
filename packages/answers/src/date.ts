import type { Span } from './claim.js';

const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const MONTH = String.raw`(${MONTHS.join('|')})(?:\.|r?uary|ch|il|e|y|ust|t?ember|ober)?`;
const DAY = String.raw`(\d\d?)(?:st|nd|rd|th)?`;
const DATE = new RegExp(
  String.raw`\b(?:${MONTH} ${DAY}|${DAY} (?:of )?${MONTH})\b(?:,? (\d{4})\b)?|\b(\d{4})-(\d\d)-(\d\d)\b`,
  'g',
);

/** A date in some text. */
export interface CalendarDate extends Span {
  /** As month-day: 3-15. */
  readonly day: string;
  readonly year?: string;
}

/** The dates written as "March 15, 2024", "15th March" or "2024-03-15". */
export function datesIn(text: string): CalendarDate[] {
  if (!(/\d-\d\d-/.test(text) || MONTHS.some((month) => text.includes(month)))) return [];
  return [...text.matchAll(DATE)].map((match) => {
    const [whole, month, day, dayBefore, monthAfter, year, isoYear, isoMonth, isoDay] = match;
    return {
      text: whole,
      start: match.index,
      end: match.index + whole.length,
      day: `${Number(isoMonth ?? MONTHS.indexOf(month ?? monthAfter) + 1)}-${Number(day ?? dayBefore ?? isoDay)}`,
      year: year ?? isoYear,
    };
  });
}
