import { withoutMarkup } from './context.js';
import { withoutOptions } from './options.js';
import { wholeValuesIn } from './plain-formula.js';
import { askedWord, isGiven } from './scene.js';
import { opensWithUnit } from './units.js';
import { contentOf } from './words.js';

// A direct answer gives a value in the question's own words and adds no others. To "How much do you save?",
// "You save $20" is one, and "The price is then $60" is not, wherever in the reply each stands.

const SENTENCE_START = /(?<=[^\s\d][.!?]\** |\S \S*\d[.!?]\** |\n)(?=\S)/;
/** A conjunction or a stop before words, or a colon before a list or a sum. "2, 5" and "x = 2 and x = 5" stay whole. */
const CLAUSE_START =
  /(?<![,;])(?=(?:,? (?:and|while|whereas)|[,;]) \**(?!or\b|and\b)(?:[A-Za-z]{2}|\w+ (?!and\b)[a-z]{3})|: [^=\n]*\d[^=\n]* \d)/;
/** Words that questions and answers use whatever they are about. */
const COMMON_WORDS = new Set(
  contentOf(`what how many much long far old fast find calculate compute determine evaluate give number value result
    so thus therefore hence and while whereas which there he she him her his we you your them their ll
    take took need get got cost about approximately exactly only equal now year square cubic unit degree`),
);
/** Words by which a later clause replaces a value, whatever else it says. */
const SUPERSEDES =
  /^[^\w,]*(?:so|thus|therefore|hence|finally)\b|\b(?:total|altogether|in all|wait|hmm|actually|wrong|mistake|let me(?! know)|let's)\b/;
/** Words that may bring in a better value, or only a remark. */
const TURNS = /\b(?:but|however|next(?! [a-z]+ is))\b/;
/** Words by which the work may go on. */
export const PROGRESS =
  /\b(?:so|thus|therefore|hence|then|next|now|after|finally|leav\w+|left|remain\w*|total|altogether|gives?|gets?|makes?|adding|adds up|comes to|subtracting|but|however)\b.*\d|\b(?:wait|hmm|actually|let me(?! know)|let's|next)\b/;

interface Clause {
  readonly end: number;
  /** In lower case, and without markup. */
  readonly plain: string;
  readonly values: readonly string[];
  /** Those of its values that the question does not give. */
  readonly results: readonly string[];
  /** Whether it has the word for what is asked: "sides", "median". */
  readonly hasAskedWord: boolean;
  /** How many words it shares with what is asked, adds to that, and leaves out of it. */
  readonly shared: number;
  readonly added: number;
  readonly missing: number;
}

/** The stems of the words that say what a text is about. A unit is none. */
function topicOf(text: string): string[] {
  const words = text.replace(/(?<=\d|how many|\bin) ?[a-z/]+/g, (word) =>
    opensWithUnit(word.trim()) ? '' : word,
  );
  return contentOf(words).filter((stem) => /^[a-z]{2}/.test(stem) && !COMMON_WORDS.has(stem));
}

/** What the question's last sentence asks about, without its conditions. */
function askedTopic(question: string): string[] {
  const asking =
    withoutOptions(question)
      .trim()
      .toLowerCase()
      .split(/(?<=[.?!])\s+/)
      .at(-1) ?? '';
  return topicOf(asking.replace(/^.*, (?=how|what|find)| if .*/g, ''));
}

function clausesOf(reply: string, question: string): Clause[] {
  const [topicAsked, noun] = [askedTopic(question), askedWord(question)];
  // In "How many litres are in it?" the unit is all that there is to go by.
  const asked = new Set(topicAsked.length === 0 && noun ? [noun] : topicAsked);
  const texts = reply.split(SENTENCE_START).flatMap((sentence) => sentence.split(CLAUSE_START));
  let end = 0;
  return texts.map((text) => {
    end += text.length;
    const plain = withoutMarkup(text).toLowerCase();
    const values = wholeValuesIn(text.slice(text.lastIndexOf('=') + 1)).map((value) => value.text);
    const results = values.filter((value) => !isGiven(value, question));
    const hasAskedWord = noun !== undefined && plain.includes(noun);
    const topic = new Set([...topicOf(plain), ...(hasAskedWord && asked.has(noun) ? [noun] : [])]);
    const shared = [...topic].filter((stem) => asked.has(stem)).length;
    const [added, missing] = [topic.size - shared, asked.size - shared];
    return { end, plain, values, results, hasAskedWord, shared, added, missing };
  });
}

const opensSentence = ({ plain }: Clause): boolean => !/^[ ,;:]/.test(plain);

/** Whether a clause speaks in the question's words alone, or has only a pronoun for them: "It takes 45 minutes". */
const isDirect = ({ plain, shared, added }: Clause): boolean =>
  added === 0 && (shared > 0 || /^\W*(?:it|that|s?he|they|you|there|the result)\b[^=]*$/.test(plain));

/** Whether a clause is direct, and leaves none of the question's words out. */
const isComplete = (clause: Clause): boolean => isDirect(clause) && clause.missing === 0;

/** Whether most of a clause's words are the question's, or it has all of those. */
const isOnTopic = ({ shared, added, missing }: Clause): boolean =>
  shared > 0 && (missing === 0 || shared >= 2 * added);

/** The clause that best answers the question. Of equals it is the last. */
function bestAnswer(clauses: readonly Clause[]): Clause | undefined {
  // One of the question's numbers may be the answer too, but only the last sentence is trusted to say so.
  const closing = clauses.findLastIndex(opensSentence);
  const answers = clauses.filter(
    ({ values, results, plain }, at) =>
      results.length === 1 || (at >= closing && values.length === 1 && /\bthe [a-z ]+ is /.test(plain)),
  );
  const direct = answers
    .filter(isDirect)
    .sort((a, b) => a.shared - b.shared)
    .at(-1);
  // "30 sweets are not red, and 60 are red."
  const isCloser = (other: Clause): boolean =>
    direct !== undefined &&
    [direct, other].every((clause) => clauses.indexOf(clause) >= closing) &&
    isOnTopic(other) &&
    other.shared > direct.shared;
  const opening = closing === 0 && answers[0]?.shared > 0 ? answers[0] : undefined;
  return answers.findLast(isCloser) ?? direct ?? answers.findLast(isOnTopic) ?? opening;
}

/** Whether a later clause carries an answer's work further, and does not just explain it or add to it. */
function supersedes(clause: Clause, answer: Clause, isSameSentence: boolean): boolean {
  const { plain, results, shared, added } = clause;
  if (SUPERSEDES.test(plain) || (!isComplete(answer) && PROGRESS.test(plain))) return true;
  const working = plain.slice(0, plain.lastIndexOf('=') + 1);
  if (working && !isSameSentence && answer.plain.includes('=')) return true;
  if (results.every((value) => answer.results.includes(value))) return false;
  if (working && (!isComplete(answer) || answer.values.some((value) => isGiven(value, working)))) return true;
  // With no words of its own, a clause goes on with the answer: ", 30 minutes", ", which is 40".
  if (isSameSentence) return shared >= answer.shared || (shared + added === 0 && !plain.startsWith(':'));
  if (opensSentence(clause) && isDirect(clause)) return true;
  if (!isDirect(answer)) return shared >= answer.shared;
  return answer.shared > 0 && shared > answer.shared && (clause.hasAskedWord || !answer.hasAskedWord);
}

/**
 * Whether a reply with no clear answer opens on what may be one, and no work leads from that to its last value: both
 * are the question's own numbers, or only the first comes with any of its words.
 */
function isUnclear([first, ...later]: readonly Clause[]): boolean {
  const last = later.flatMap(({ values }) => values).at(-1);
  if (first.values.length !== 1 || last === undefined || last === first.values[0]) return false;
  if ([first, ...later].some(({ plain }) => plain.includes('=') || PROGRESS.test(plain))) return false;
  return first.results.length === 0
    ? isDirect(first) && later.every(({ results }) => results.length === 0)
    : first.shared >= Math.max(1, first.added) && later.every(({ shared }) => shared === 0);
}

/** The reply up to the end of its direct answer, if other values follow that. Undefined if either could be meant. */
export function throughDirectAnswer(reply: string, question: string): string | undefined {
  // Working that runs to the last line ends on its result.
  const lastLine = reply.lastIndexOf('\n');
  if (reply.includes('=', lastLine) && reply.slice(0, lastLine + 1).includes('=')) return reply;
  const clauses = clausesOf(reply, question);
  const answer = bestAnswer(clauses);
  if (!answer) return isUnclear(clauses) ? undefined : reply;
  const later = clauses.slice(clauses.indexOf(answer) + 1);
  const isLast = later.every(({ values }) => values.length === 0);
  if (
    isLast ||
    later.some((clause, at) => supersedes(clause, answer, !later.slice(0, at + 1).some(opensSentence)))
  )
    return reply;
  return later.some(({ plain }) => TURNS.test(plain)) ? undefined : reply.slice(0, answer.end).trimEnd();
}
