import { withoutClosingClause } from './asides.js';
import type { Answer, Span } from './claim.js';
import { stanceOn } from './commitment.js';
import { answerOf, type Context, contextOf, REACH, withoutMarkup } from './context.js';
import { withPlainDigits } from './locale.js';
import { isMathematics, MAX_ANSWER_LENGTH } from './normalize.js';
import { NUMBER_WORD } from './number-words.js';
import { wholeValuesIn } from './plain-formula.js';
import { formulaAround, numbersIn } from './quantity.js';
import { RESTATING_GAP, restatementOf } from './restatement.js';
import { askedValue, isGiven, isKnown, setsScene } from './scene.js';
import { tidySentence } from './tidy.js';
import { measureOf } from './units.js';

/** After these words a number names something, and is no amount. */
const LABEL =
  /\b(?:step|error|line|status|question|problem|part|case|attempt|figure|equation|nearest|confidence|certainty)s?\** ?[:#(]?\** ?$/i;
/** Before these words a number says how an answer is rounded. */
const PRECISION = /^ ?(?:decimal|significant|sig\b|[ds]\.? ?[pf]\b)/;
/** In "30, not 28" the last number is there for contrast. */
const CONTRAST = /\d(?:%|°|\*\*| [a-z]+[²³]?)*(?:,| and| \() ?not $/;
/** Between the items of a list: "2 and 9", "3 apples and 5 pears", "x = 2 or x = 9". */
const LIST_GAP =
  /^(?:(?: [a-z]+)?,? (?:and|&|und|et) |[,;] ?|,? or (?=[a-z] ?=)| ?[和、与] ?)(?:[a-zα-ω](?:_\w|[₁-₉])? ?= ?)?$/;

/** How text ends when it breaks off. */
const DANGLING =
  /(?:[-+*/×÷=^(:,]|\\[a-z]+|\b(?:the|a|to|and|or|of|by|then|so|we|I|but|plus|minus|with|gives|equals|which|is|be))$/;
/** A later sentence that announces more work. */
const MORE_WORK =
  /[.!\n]\s*(?:Now(?=,|\s*$| (?:we|I|let|to)\b)|Next|Then|After that|Let(?: me|'s| us)|Wait|But wait|Hmm|Step)\b(?! know)/;
/** A later sentence that poses the problem. */
const POSES =
  /[.!\n]\s*(?:(?:How|What|Which|Who|When|Where)\b(?![^?]*\b(?:you|else|about)\b)[^.?]*\?|(?:Find|Calculate|Compute) )/;
/** "Next we subtract 5" names an operand, unless a result follows. */
const OPERAND =
  /\b(?:add|subtract|multiply|divide|plus|minus|times(?= $)|(?:multipli|divid)ed by|(?:half of|twice|double|\d+ over|\d+,? remainder|(?:root|square|factorial|reciprocal) of)(?= $))\b(?:(?!=|\b(?:gets?|got|giv|gave|is|are|was|be|mak|leav|find|yield|result|obtain|total|equal|ha[sv]|for|reach|so\b))[^,:])*$/i;
const SPELLED_RESULT = new RegExp(
  String.raw`\b(?:is|are|makes?|gives?|leaves?|equals?|gets?|has) (?!one\b)(?:${NUMBER_WORD})\b`,
);

/** The last paragraph that has a digit or a formula, and what follows it. */
function closingText(whole: string): { text: string; isCut: boolean } {
  let end = whole.length;
  while (end > 0 && !/[\d$\\=√π²³¼-¾⅐-⅞٠-٩۰-۹०-९０-９]/.test(whole[end - 1])) end--;
  const from = Math.max(0, end - MAX_ANSWER_LENGTH / 2);
  const paragraph = whole.lastIndexOf('\n\n', end - 1);
  // "That is about 11%" may only restate the paragraph before it.
  const refersBack = /^\n\nTh(?:at|is)(?:'s| is) /.test(whole.slice(paragraph, paragraph + 12));
  const start = Math.max(from, refersBack ? whole.lastIndexOf('\n\n', paragraph - 1) : paragraph);
  const text = withPlainDigits(whole.slice(start, end + REACH))
    .replace(/<<[^<>]*>>|(?<=[a-z.] ?)\[\d\d?\]/g, '')
    .replace(/(?<=\b(?:[cmk]?m|ft|in|units))\^\{?([23])\}?/g, (_, power) => (power === '2' ? '²' : '³'));
  return { text, isCut: start === from && from > 0 };
}

/** The one bold number of the last line. */
function boldValue(text: string): Span | undefined {
  const line = text.trimEnd().lastIndexOf('\n') + 1;
  const bold = [...text.slice(line).matchAll(/\*\*([^*]+)\*\*/g)].filter(
    ([, inner]) => /\d/.test(inner) && isMathematics(inner),
  );
  if (bold.length !== 1) return undefined;
  const [{ 0: marked, 1: inner, index }] = bold;
  const [start, end] = [line + index, line + index + marked.length];
  return text.includes('=', end) || /\W-$/.test(text.slice(0, start))
    ? undefined
    : { text: tidySentence(inner), start, end };
}

/** Widens the last value to the list or mixed measure that it ends, so that a part never stands for the whole. */
function withEarlierParts(text: string, last: Span, earlier: readonly Span[]): Span {
  const unit = /^ [a-z]+/.exec(text.slice(last.end))?.[0] ?? '';
  const endsSentence = /^(?:,? respectively)?\W*(?:$|[.!\n])/.test(text.slice(last.end + unit.length));
  let [{ start }, hasUnits] = [last, false];
  for (const value of earlier.filter(({ end }) => end <= last.start).reverse()) {
    const gap = text.slice(value.end, start).replaceAll('**', '');
    const isMixed =
      /^ ?[a-z]+,? (?:and )?$/.test(gap) &&
      measureOf(text.slice(value.start, last.end) + unit)?.form === 'mixed';
    // In "On day 3, 12 remain" the comma makes no list.
    const isClause = start === last.start && /^[,;] $/.test(gap) && unit !== '';
    const isEquations = / or $/.test(gap) && value.text.includes('=') && last.text.includes('=');
    if (
      !isMixed &&
      !isEquations &&
      (isClause || !LIST_GAP.test(gap) || !(endsSentence || /^,? and $/.test(gap)))
    )
      break;
    hasUnits ||= /^ ?(?!and|or|und|et)[a-z]{2}/.test(gap);
    start = value.start;
  }
  if (start === last.start) return last;
  start -= /(?:\b[a-z]|[α-ω])(?:_\w|[₁-₉])? ?= ?$/.exec(text.slice(0, start))?.[0].length ?? 0;
  const end = last.end + (hasUnits ? unit.length : 0);
  return { text: text.slice(start, end).replace(/\*\*(?=,? )|(?<= )\*\*/g, ''), start, end };
}

/** Whether the calculation that is given as the reason for a value has nothing near that value in it. */
function isContradicted({ text }: Span, { after }: Context): boolean {
  const reason = /^[^\d.\n]* because ([^a-wyz=²³⁰-⁹]+=[^a-z=]+)$/.exec(after)?.[1];
  const amount = (value: string): number => Number(value.replace(/[$,%]/g, ''));
  return (
    reason !== undefined &&
    numbersIn(reason).every((other) => Math.abs(amount(other.text) - amount(text)) >= 1)
  );
}

/** Whether the value is a step of the working, and the reply ends before a result. */
function isWorking({ lead, after }: Context): boolean {
  const ending = withoutMarkup(after)
    .replace(/\n[-*_]{3,}\s*$|(?<=\S)\*\W*$/, '')
    .trimEnd();
  const isUnclosed = /\($|\{ $/.test(lead) && !/[)}]/.test(after);
  return (
    isUnclosed ||
    DANGLING.test(ending) ||
    MORE_WORK.test(after) ||
    /^For (?:example|instance)\b/.test(lead) ||
    POSES.test(after) ||
    /\brounds? (?:it )?(?:up|down)\W*$/.test(after) ||
    OPERAND.test(lead) ||
    SPELLED_RESULT.test(after)
  );
}

/** The numbers and formulas of a text that may be results. */
function candidatesIn(text: string): Span[] {
  return wholeValuesIn(text).filter(({ start, end }) => {
    const isItemNumber =
      (start === 0 || text[start - 1] === '\n') && /^[.)] +\**[A-Z]/.test(text.slice(end, end + 8));
    const before = text.slice(Math.max(0, start - 30), start);
    return (
      !isItemNumber &&
      !LABEL.test(before) &&
      !CONTRAST.test(before) &&
      !PRECISION.test(text.slice(end, end + 20))
    );
  });
}

/** Whether a value only rounds or converts the one before it. After a plain "=", it is the result of a calculation. */
function restatesEarlier(text: string, earlier: Span, value: Span): boolean {
  const gap = withoutMarkup(text.slice(earlier.end, value.start));
  if (!RESTATING_GAP.test(gap) || (gap.includes('=') && !/[√πa-z]/.test(earlier.text))) return false;
  const after = withoutMarkup(text.slice(earlier.end));
  return restatementOf(earlier.text, after) !== undefined;
}

/** The last of the values that neither sets the scene for an earlier one nor restates it. */
function mainValue(text: string, values: readonly Span[], question: string): Span {
  const widened = (value: Span): Span =>
    withEarlierParts(text, /[A-Za-z√π]/.test(value.text) ? value : formulaAround(text, value), values);
  const asked = askedValue(text, values.slice(-2), question);
  if (asked) return asked;
  let main = widened(values[values.length - 1]);
  for (let current = main; ; ) {
    const { start } = current;
    const previous = values.findLast(({ end }) => end <= start);
    if (!previous) return main;
    const earlier = widened(previous);
    if (earlier.start >= start) return main;
    if (!restatesEarlier(text, earlier, current) && !setsScene(text, earlier, current, question)) return main;
    current = earlier;
    // In "He saves for 10 weeks to buy the $200 bike" only the 10 is new.
    const isNewSpan =
      text.endsWith(' for ', current.start) &&
      isGiven(main.text, question) &&
      !isGiven(current.text, question);
    if (isNewSpan || !isKnown(text, current)) main = current;
  }
}

/** The number or formula that a text ends on as its result. */
export function lastValue(whole: string, question = ''): Answer | undefined {
  const { text, isCut } = closingText(whole);
  const all = candidatesIn(text);
  const { length } = withoutClosingClause(text);
  const main = all.filter(({ start }) => start < length);
  const isNew = (value: Span): boolean => !isGiven(value.text, question);
  // A clause is no aside if it has the only number that the question does not.
  const values = main.some(isNew) || !all.some(isNew) ? main : all;
  const last = values.at(-1);
  // A run of digits longer than the window would otherwise be read from its middle.
  if (!last || (last.start === 0 && isCut)) return undefined;
  const claim = {
    ...(boldValue(text.slice(0, length)) ?? mainValue(text, values, question)),
    found: 'last-number',
  } as const;
  const context = contextOf(text, claim);
  return claim.text &&
    !isWorking(context) &&
    !isContradicted(claim, context) &&
    stanceOn(claim, context) === 'committed'
    ? answerOf(claim, context)
    : undefined;
}
