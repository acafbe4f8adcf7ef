import { withoutAsides } from './asides.js';
import type { Answer, Claim } from './claim.js';
import { retractionEnd, stanceOn } from './commitment.js';
import { answerOf, contextOf } from './context.js';
import { lastValue } from './last-value.js';
import { openingLines, readLines } from './listing.js';
import { boldWords, impliedYesOrNo, namedAnswer } from './named.js';
import { isMathematics, MAX_ANSWER_LENGTH } from './normalize.js';
import { openingChoice, openingYesOrNo } from './statement.js';
import { tidy, tidySentence } from './tidy.js';

/** What one reader makes of a reply: an answer, null if the reply is of its sort but settles on none, or else undefined. */
type Finding = Answer | null | undefined;

const REFUSAL = /\b(?:I|sorry|sure|cannot|unknown|unclear|let|okay|hmm|error|maybe|idea)\b/i;
const CONCLUDES = '(?:[Ss]o|[Tt]herefore|[Tt]hus|[Hh]ence),?';
const CLOSING_YES_OR_NO = new RegExp(
  String.raw`^(?:${CONCLUDES} )?(yes|no|true|false)\W*$|(?:^|, )${CONCLUDES} (yes|no)[,:]|(?:\b${CONCLUDES}|:|\breturns|\bprints|\bevaluates to) \W?(yes|no|true|false)\W*$|\b(?:claim|statement|assertion|proposition) is (?:therefore |actually |indeed |in fact )?(true|false)(?:\W*$|:|,? (?:because|since))`,
  'i',
);
/** "Yes, let me see" only agrees to try. */
const COURTESY =
  /^\w+\W+(?:let(?: me|'s)|I(?: can|'ll| will|'d| would be| see| understand)|sure|of course|certainly|here|this is an? \w+ (?:question|problem))\b/i;
/** What may come before an opening yes or no. */
const PREAMBLE = /^(?:(?:Great|Good) question[.!]\s+)?(?:[A-Z][a-z]+ly speaking, )?/;
const SECOND_THOUGHT =
  /\b(?:actually|wait|on (?:reflection|second thought)|at first)\b|^(?:yes|true)\b.*\b(?:but|however)\b(?![^.]*\b(?:every|all|always|necessarily|true for|hold for|if|unless|converse|reverse)\b).*(?:\b(?:not|no|false|cannot)\b|n't)/is;
const NAMED_OPTION = new RegExp(
  String.raw`(?:[Oo]ption|[Cc]hoice) \(?([A-J])\b|(?<![\w\\])\(([A-J])\)|(?:^|\d → |\b(?:is|it's|be|leaves|${CONCLUDES}) )([A-J])\W*$`,
  'g',
);
/** A letter in the course of a sentence, which labels no item of a list: "option C", or on a later line "Saturn (D)". */
const MENTIONED_OPTION = /(?:ption|hoice|not) \(?[A-J]|\([A-J]\)(?<=\n.*\w \(.\))/g;
const REJECTS =
  /\b(?:not|no|cannot|never|wrong|incorrect|false|fails?|too|out|impossible|eliminated?|unlikely|tempting|only if)\b|n't/i;
const ACCEPTS = new RegExp(
  String.raw`^\W*(?:[Oo]ption |[Cc]hoice )?\(?[A-J]\W*$|\((?:[Oo]ption|[Cc]hoice) [A-J]\)|^[^→]*\d → [A-J]\W*$|\b(?:${CONCLUDES}|fits|works|match(?:es|ing)?|satisfies|correct|right|best|true|[Oo]nly|leaves|remains|must|corresponds|(?:[Ii]t|which|[Tt]hat|[Tt]his)(?: is|'s))\b`,
);

function sentencesOf(reply: string): string[] {
  return reply
    .slice(-2 * MAX_ANSWER_LENGTH)
    .replaceAll('**', '')
    .split(/(?<=[.!?]) +|\s*\n\s*/);
}

/** A word or letter as the answer, if the reply commits to it. */
function committed(reply: string, text: string, start: number, end = start + text.length): Finding {
  const claim: Claim = { text, start, end, found: 'bare' };
  const context = contextOf(reply, claim);
  const stands = stanceOn(claim, context) === 'committed' && retractionEnd(reply, claim) === undefined;
  return stands ? answerOf(claim, context) : null;
}

/** A yes or no that closes the reply, or else one that opens it and is not taken back. */
function yesOrNo(whole: string): Finding {
  const reply = whole.replace(PREAMBLE, '');
  if (!/\b(?:yes|yep|no|nope|true|false)\b/.test(`${reply.slice(0, 20)} ${reply.slice(-200)}`.toLowerCase()))
    return undefined;
  const sentences = sentencesOf(reply);
  const closing = CLOSING_YES_OR_NO.exec(sentences.at(-1) ?? '')
    ?.slice(1)
    .find(Boolean);
  if (closing) return committed(reply, closing, reply.lastIndexOf(closing));
  const opening = openingYesOrNo(tidy(reply.slice(0, 200).split('\n')[0]));
  if (!opening || COURTESY.test(reply.slice(0, 80))) return undefined;
  // In "No, that's wrong" the reply denies the question's claim, and not its own word.
  const own = reply.replace(/^(\W*no\W+)th(?:at|is)\b[^.]*/i, '$1');
  return SECOND_THOUGHT.test(reply.slice(0, MAX_ANSWER_LENGTH))
    ? null
    : committed(own, opening, own.indexOf(opening));
}

const optionsIn = (text: string): string[] =>
  [...text.matchAll(NAMED_OPTION)].map((match) => match.slice(1).join(''));

/** The option that the reply's sentences speak for: the one that it concludes with, or the only one. */
function favouredOption(reply: string, sentences: readonly string[]): Finding {
  const clauses = sentences.flatMap((sentence) => sentence.split(/[,;] (?=so|but|while|leaving)/));
  const favoured = clauses.filter((clause) => ACCEPTS.test(clause) && !REJECTS.test(clause));
  const last = clauses.at(-1) ?? '';
  const concludes =
    favoured.at(-1) === last && new RegExp(String.raw`^(?:${CONCLUDES} |[A-J]\W*$)`).test(last);
  const [letter, ...others] = new Set((concludes ? [last] : favoured).flatMap(optionsIn));
  const verdict = clauses.findLast((clause) => optionsIn(clause).includes(letter));
  if (!verdict || others.length > 0 || REJECTS.test(verdict)) return null;
  const answer = committed(
    reply,
    letter,
    [...reply.matchAll(new RegExp(`\\b${letter}\\b`, 'g'))].at(-1)?.index ?? 0,
  );
  // "12, which is option B" answers with both.
  const value =
    answer &&
    /\d/.test(verdict) &&
    /(?:which|that) is|matches|corresponds|→/.test(verdict) &&
    lastValue(verdict);
  return value ? { text: `(${letter}) ${value.text}`, found: 'bare' } : answer;
}

/** A choice letter that the reply settles on, or that opens it as a label. */
function choice(reply: string): Finding {
  if (!/\b[A-J]\b|\([a-j]\)/.test(`${reply.slice(0, 20)} ${reply.slice(-200)}`)) return undefined;
  const sentences = sentencesOf(reply);
  const line = tidy(reply.slice(0, 200).split('\n')[0]);
  const opening = /^\w:|^\(\w\) ?[-+*/^=]|^\([a-j]\) \w+ \w+ /.test(line) ? undefined : openingChoice(line);
  if (opening && /\s\(?[A-J][).:] /.test(reply.slice(2, MAX_ANSWER_LENGTH).replace(MENTIONED_OPTION, ''))) {
    // A list of the options gives no answer, unless a sentence after it does.
    const last = sentences.slice(-1);
    return optionsIn(last[0]).length > 0 && !/^\(?[A-J][).:] /.test(last[0])
      ? favouredOption(reply, last)
      : null;
  }
  const isLabel = opening && !/^(?:option|choice) \S+ [a-z]|^\S+ (?:is|does|can|fails|would)/i.test(line);
  // A last line such as "B) 12" is an answer when no other option is listed.
  const labels = [...reply.slice(-MAX_ANSWER_LENGTH).matchAll(/^\**([A-J])[).] .*$/gm)];
  if (
    !opening &&
    labels.length === 1 &&
    reply.endsWith(labels[0][0]) &&
    !REJECTS.test(labels[0][0]) &&
    labels[0][0].length < 40
  )
    return { text: tidy(labels[0][0]), found: 'bare' };
  // In "job (A) pays 8 * 5 = 40" the letter is only a name.
  const closes = optionsIn(sentences.at(-1)?.split('=').at(-1) ?? '').length > 0;
  if (!isLabel) return opening || closes ? favouredOption(reply, sentences) : undefined;
  if (/\b(?:wrong|incorrect|too \w+|fails)\b/.test(line.split(/(?<=\w\w)\. /)[0]) && !closes) return null;
  return (
    (closes && favouredOption(reply, sentences.slice(-1))) ||
    committed(reply, opening, reply.search(new RegExp(`\\b${opening}\\b`, 'i')))
  );
}

/** A reply that is nothing but a formula, or one or two words. */
function wholeReply(reply: string): Finding {
  if (reply.length > MAX_ANSWER_LENGTH || reply.includes('\n')) return undefined;
  const text = tidySentence(reply);
  if (
    isMathematics(text) &&
    !/^[A-Z]+\d+[A-Z]|^[A-Z;]{2,}: |^[A-Z][a-z] [a-z]+ | or |=.*(?:, and \d.*=| \([\d.]+ [A-Za-z]+\)$)|[-+*/=]$|\?$/.test(
      text,
    )
  )
    return { text, found: /[\d\\]/.test(text) ? 'last-number' : 'bare' };
  // A class of all letters is slow to compile, so text with a digit or a command is ruled out first.
  const isWords = !/[\d\\$]/.test(text) && /^\p{L}+(?: \p{L}+)?$/u.test(text);
  return isWords && !REFUSAL.test(text) ? { text, found: 'bare' } : undefined;
}

/** A list or grid that is the whole reply, or closes it after a colon. */
function closingLines(reply: string): Finding {
  const chain = /: \**([^\s:<>]+(?: (?:→|->|<|>) [^\s:<>]+){2,})$/.exec(reply.slice(-MAX_ANSWER_LENGTH))?.[1];
  if (chain) return committed(reply, tidy(chain), reply.length - chain.length, reply.length);
  const colon = reply.search(/:\**\s*\n[^:]*$/);
  const lines = colon < 0 ? undefined : openingLines(reply.slice(colon));
  if (lines && !/\d/.test(reply.slice(colon + lines.end)))
    return committed(reply, lines.text, colon, colon + lines.end);
  const whole = readLines(reply);
  return whole?.includes('\n') ? { text: whole, found: 'bare' } : undefined;
}

/** An answer in words. A yes or no that is only implied stands like one that closes the reply. */
function inWords(reply: string, question: string): Finding {
  if (reply.length > 2 * MAX_ANSWER_LENGTH) return undefined;
  const implied = question && impliedYesOrNo(reply, question);
  if (implied) return SECOND_THOUGHT.test(`${implied} ${reply}`) ? null : { text: implied, found: 'bare' };
  const span = boldWords(reply) ?? namedAnswer(reply, question);
  if (!span) return undefined;
  return SECOND_THOUGHT.test(reply.slice(span.end)) ? null : committed(reply, span.text, span.start);
}

/** The value that a reply reaches before its asides, unless these put it in doubt. */
function result(reply: string, question: string): Finding {
  const main = withoutAsides(reply, question);
  if (main === undefined) return null;
  if (main === reply) return lastValue(reply, question);
  const answer = closingLines(main) ?? wholeReply(main) ?? lastValue(main, question);
  if (!answer) return null;
  const start = main.lastIndexOf(answer.text);
  const stands =
    start < 0
      ? committed(reply, answer.text, main.length, main.length)
      : committed(reply, answer.text, start);
  return stands && answer;
}

/** The answer of a reply that marks none. The first reader that knows its sort decides. */
export function unmarkedAnswer(text: string, question: string): Answer | undefined {
  const reply = text.trim();
  if (reply === '') return undefined;
  for (const reader of [yesOrNo, choice, wholeReply, closingLines, inWords, result]) {
    const finding = reader(reply, question);
    if (finding !== undefined) return finding ?? undefined;
  }
  return undefined;
}
