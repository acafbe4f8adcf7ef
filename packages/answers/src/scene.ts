import type { Span } from './claim.js';
import { withoutMarkup } from './context.js';
import { plainNumber } from './decimal.js';
import { numbersIn } from './quantity.js';
import { opensWithUnit } from './units.js';

// In "17 tickets in each of the 5 rolls" the 5 only sets the scene.

const DETERMINER =
  '(?:each|all|both|every|of|the|an?|his|her|their|its|your|those|these|first|last|next|other)';
/** The words that lead from a value to one that says when, where or for what. */
const CIRCUMSTANCE = new RegExp(
  String.raw`\b(?:in|for|(?:after|before)(?: [a-z]+ing)?|on|at|over|per|with|from|among|across|during|within|than|the|his|her|its|your|their|(?<=, )an?|to (?!be |get |make |give |find |obtain |reach |total )[a-z]+)(?: ${DETERMINER})* (?:[a-z] ?= ?)?$|\b(?:by|in|on|at|of|after) (?:week|day|month|year|age) $`,
);
/** The words that lead to a result. */
const RESULT =
  /[=≈→:]|\b(?:so|thus|then|therefore|hence|and|but|is|are|was|be|equals?|gets?|giv\w+|makes?|making|leav\w+|left with|results?|resulting|arriv\w+|ends?|total of)\b/;
const COMPARISON =
  /^(?: [a-z]+)? (?:(?:more|less|fewer|[a-z]+er)(?: [a-z]+)? than|after|before|short of|ahead of)\b/;

const plainValue = (text: string): string => plainNumber(text.replace(/^\\?[$€£]|%$/g, '')) ?? text;

/** The last question's numbers, since each value of a reply is looked up among them. */
let given = { question: '', numbers: new Set<string>() };

/** Whether the question has this number too. */
export function isGiven(value: string, question: string): boolean {
  if (question === '') return false;
  if (given.question !== question)
    given = { question, numbers: new Set(numbersIn(question).map(({ text }) => plainValue(text))) };
  return given.numbers.has(plainValue(value));
}

/** Whether a value only sets the scene for an earlier one of its sentence. The question, if known, has the last word. */
export function setsScene(text: string, earlier: Span, value: Span, question: string): boolean {
  const gap = withoutMarkup(text.slice(earlier.end, value.start)).toLowerCase();
  if (/[.!?]\s|\n/.test(gap)) return false;
  const [isOld, isEarlierOld] = [value, earlier].map((span) => isGiven(span.text, question));
  const isTotal = /^(?: [a-z]+)? (?:in (?:total|all)|altogether|total)\b/.test(text.slice(value.end));
  if (isTotal || (isEarlierOld && !isOld)) return false;
  if (
    /\bthan $|\bwhich .* the $/.test(gap) ||
    (/, (?:which is )?$/.test(gap) && COMPARISON.test(text.slice(value.end)))
  )
    return true;
  const before = withoutMarkup(text.slice(0, earlier.start)).toLowerCase();
  // "Mike is 14, and his sister is 7."
  if (isOld && !isEarlierOld && /\bis $/.test(before) && /\b(?:and|while) [a-z' ]+ is $/.test(gap))
    return true;
  const isCircumstance =
    CIRCUMSTANCE.test(gap) || (isOld && !isEarlierOld && /\b(?:below|under|above|of) $/.test(gap));
  if (!isCircumstance || RESULT.test(gap.replace(/\b[a-z] ?= ?$/, ''))) return false;
  // "She sells the eggs for $18" gives a price.
  const isPrice = / for $/.test(gap) && /^\\?[$€£]/.test(value.text) && !/^\\?[$€£]/.test(earlier.text);
  return isOld || !isPrice;
}

/** Whether a value is named as something known, and so is no result: "the 9 eggs", "after 3 years". */
export function isKnown(text: string, { start }: Span): boolean {
  return /\b(?:the|all|his|(?<!(?:take|took|cost|give|leave|save)s? )her|their|these|those|after|if|for|in) $/i.test(
    text.slice(Math.max(0, start - 12), start),
  );
}

const ASKING =
  /\b(?:how many|what(?:'s| is| was) (?:the|his|her|its)|find the) ([a-z]+)(?![^.?]* and (?:the|how|[a-z]+s\b))/;

/** The word for what a question asks: "diagonals", "median". */
export const askedWord = (question: string): string | undefined =>
  question ? ASKING.exec(question.toLowerCase())?.[1] : undefined;

/** Of two values that a sentence names side by side, the one that is asked for: "6 sides and 9 diagonals". */
export function askedValue(text: string, pair: readonly Span[], question: string): Span | undefined {
  const noun = askedWord(question);
  if (!noun || pair.length < 2) return undefined;
  const gap = text.slice(pair[0].end, pair[1].start).replaceAll('*', '');
  const areCounted = /^ [a-z]+,? and $/.test(gap) && !opensWithUnit(gap);
  if (!areCounted && !/^[^.,\n]{0,12},? (?:and|while|whereas) (?:the|his|her|its) [a-z-]+ is $/.test(gap))
    return undefined;
  const named = pair.filter(({ start, end }) =>
    areCounted
      ? text.slice(end).replaceAll('*', '').startsWith(` ${noun}`)
      : text.slice(0, start).replaceAll('*', '').toLowerCase().endsWith(`${noun} is `),
  );
  return named.length === 1 ? named[0] : undefined;
}
