import type { Span } from './claim.js';
import { NUMBER_WORD } from './number-words.js';
import { withoutOptions } from './options.js';
import { tidy } from './tidy.js';
import { contentOf, wordsOf } from './words.js';

// Answers in words, in a reply that marks none: "The capital is Canberra."

const MAX_WORDS = 8;
const CONCLUDES = /^\W*(?:So|Therefore|Thus|Hence)\b,? */;
/** Where the main clause of a sentence ends. */
const CLAUSE_END =
  /,? (?:because|since|which|who|(?:al)?though|whereas|while|and not)\b|, (?:not|as|but|with|an?|the|[a-z]+(?:ed|ing))\b| \((?!\W?\d)| ?[—;]| [-–] |[.!]*\s*$/;
const CAPITALISED = String.raw`[A-ZÀ-Þ][\w\u00c0-\u024f₀-₉'’.-]*`;
const NAME = `${CAPITALISED}(?: (?:(?:of|the|de|da|van|von|and) )*${CAPITALISED})*`;
const NAMES = new RegExp(NAME, 'g');
const PREDICATE = new RegExp(
  String.raw`\b(?:is|was|be|by|are|called)(?: the| an?| on)? (${NAME}(?:, ${NAME})*(?:,? and ${NAME})?)$|^(?:The )?(?!(?:The|This|That|It|There|Here|He|She|What|Below)\b)(${NAME}) (?:is|was) the [a-z]`,
);
/** One word, a quotation or a function after "is". A remark on the problem itself is no answer. */
const WORD_PREDICATE =
  /^(?!(?:The|This|That|Your|My) (?:problem|question|task|answer|solution|step)\b|(?:It|This|That|There|Here) is)[^,:]+ (?:is|at(?= noon| midnight))(?: an?| the)? (?:["“]([^"”]+?)\.?["”]|((?!un(?:known|clear)|\w+(?:ed|ing)$|\w\w?$|about$|roughly$|\w+ly$|not$)[a-z]+(?:\(\w\))?|all real numbers.*))$/;
const SPELLED = new RegExp(
  String.raw`\b(?:${NUMBER_WORD})(?:[- ](?:${NUMBER_WORD}|hundred|thousand))*\b`,
  'g',
);
const CLOSING_LIST = /(?::|\bare) ((?:[A-Za-z]+, )+(?:and )?[A-Za-z]+)\W*$/;
const ASKS_FOR_WORDS = /^(?:Wh(?:o|ich|ere)|What (?!is|was|are))/;
const LEADS_TO_RESULT =
  /(?:(?:'s|\b(?:is|was|are|be|by|has|have|called))(?: the| an?| on| in)?|[a-z] on|:|^)\s*$/;
/** A question, an opinion that is only reported, or a claim with a "but" that replaces it. */
const UNSETTLED =
  /\?$|\b(?:candidate|(?:[Mm]any|[Ss]ome|people) \w+|first guess)\b.* (?:is|was) |\bbut (?:it|the \w+)(?:'s| is)(?: actually)? \W*[A-Z]/;
/** A calculation or a numerical conclusion. */
const WORKS_ON = /=|\b(?:[Ss]o|[Tt]herefore|[Tt]hus|total)\b.*\d/;
/** Bold that only stresses a word. */
const STRESS =
  /^(?:not|never|all|only|both|each|every|must|always|any|exactly|total|important|note|answer|solution|result)$/i;

const sentencesOf = (reply: string): string[] => reply.split(/(?<=[^A-Z][.!?]\**) +|\s*\n\s*/);
const mainClause = (sentence: string): string =>
  sentence.replaceAll('*', '').replace(CONCLUDES, '').split(CLAUSE_END)[0] ?? '';
const textAfter = (reply: string, sentence: string): string =>
  reply.slice(reply.lastIndexOf(sentence) + sentence.length);

/**
 * The sentence that should hold the answer: the last if it concludes, or else the first. Where several sentences each
 * give a name, it is the one that has most of the question's words, and with no such one there is none.
 */
function answerSentence(reply: string, question = ''): string {
  const sentences = sentencesOf(reply).filter(
    (text) => !/^#|^\W*(?:Sure|Certainly|Great)\b.{0,12}$/.test(text),
  );
  const last = sentences.at(-1) ?? '';
  if (CONCLUDES.test(last) || sentences.length < 2) return last;
  const rivals = sentences
    .slice(1)
    .filter((text) => PREDICATE.test(mainClause(text)) && !/^It(?:'s| is| was) \w+ed by/.test(text));
  if (rivals.length === 0) return sentences[0];
  const asked = new Set(contentOf(question));
  const overlap = (text: string): number => contentOf(text).filter((stem) => asked.has(stem)).length;
  const [best, next] = [sentences[0], ...rivals].sort((a, b) => overlap(b) - overlap(a));
  return overlap(best) > overlap(next) ? best : '';
}

function spanOf(reply: string, sentence: string, text: string | undefined): Span | undefined {
  const start = text ? reply.indexOf(text, reply.lastIndexOf(sentence)) : -1;
  return text && start >= 0 ? { text, start, end: start + text.length } : undefined;
}

/** What a text sets in bold, apart from labels and stress. */
function boldIn(text: string): string[] {
  return [...text.matchAll(/\*\*([^*\n]+)\*\*(?!:)/g)]
    .map(([, inner]) => inner)
    .filter((inner) => !/:$|^Step\b/.test(inner) && !STRESS.test(inner));
}

/** The words that the answer's sentence sets in bold, if the reply sets no number in bold. */
export function boldWords(reply: string): Span | undefined {
  if (!reply.includes('**')) return undefined;
  const marked = sentencesOf(reply).filter((text) => !text.startsWith('#') && boldIn(text).length > 0);
  if (marked.flatMap(boldIn).some((text) => /(?<![A-Za-z])\d|=/.test(text))) return undefined;
  const sentence = marked.length === 1 ? marked[0] : answerSentence(reply);
  const inSentence = boldIn(sentence);
  const [bold, ...others] =
    inSentence.length > 1 ? inSentence.filter((text) => mainClause(sentence).includes(text)) : inSentence;
  if (!bold || others.length > 0 || bold.split(' ').length > MAX_WORDS) return undefined;
  const rest = textAfter(reply, sentence);
  const isHeading = tidy(sentence) === tidy(bold) && /\d/.test(rest);
  // In "By the **chain rule**, it is 12" the words are a term of the working.
  const isTerm = /\d/.test(reply) && (!LEADS_TO_RESULT.test(sentence.split('**')[0]) || WORKS_ON.test(rest));
  return isHeading || isTerm || UNSETTLED.test(sentence) || sentence.includes('** than ')
    ? undefined
    : spanOf(reply, sentence, tidy(bold));
}

/** The one stretch of a clause that the question does not have, if the rest of it is the question's. */
function newWords(clause: string, question: string): string | undefined {
  // "Who is first?" is answered by a name from earlier in the question.
  const stem = withoutOptions(question);
  const asked = new Set(contentOf(/\bWh(?:o|ich) [^.,?]+/.exec(stem)?.[0] ?? stem));
  const words = clause.split(' ');
  const isNew = words.map((word) => contentOf(word).some((stem) => !asked.has(stem)));
  const [first, last] = [isNew.indexOf(true), isNew.lastIndexOf(true)];
  const added = words.slice(first, last + 1).join(' ');
  const isOneStretch = first >= 0 && contentOf(added).filter((stem) => asked.has(stem)).length === 0;
  const shared = contentOf(clause).length - contentOf(added).length;
  return isOneStretch &&
    shared >= 2 &&
    last - first < MAX_WORDS &&
    !/\b(?:not|I|we|let|need|find)\b|n't|[:?]$|[$¼-¾]/i.test(added)
    ? added
    : undefined;
}

/** The name that a clause gives: "It is Paris", "Paris is the capital", or to "Who …?" the only one that is new. */
function nameIn(clause: string, question: string): string | undefined {
  const [, predicate, subject] = PREDICATE.exec(clause) ?? [];
  const name = predicate ?? (/\d/.test(clause) ? undefined : subject);
  if (name) {
    const offersNames = /\b(?:or|[Ww]h(?:o|ich))\b/.test(question);
    return offersNames || !wordsOf(withoutOptions(question)).includes(wordsOf(name)) ? name : undefined;
  }
  if (!question.startsWith('Who ')) return undefined;
  const names = (clause.match(NAMES) ?? []).filter(
    (text) => !question.includes(text) && contentOf(text).length > 0,
  );
  return names.length === 1 ? names[0] : undefined;
}

/** The one number that a clause spells out. "One" has too many other uses. */
function spelledIn(clause: string, question: string): string | undefined {
  const [spelled, ...others] = clause.match(SPELLED) ?? [];
  return spelled && spelled !== 'one' && others.length === 0 && !question.includes(spelled)
    ? spelled
    : undefined;
}

/** The words in which the answer's sentence answers. The more numbers a reply has, the less it takes them for that. */
export function namedAnswer(reply: string, question: string): Span | undefined {
  const hasDigits = /\d/.test(reply);
  const asksAmount = /\b[Hh]ow (?:many|much|long|far|old)\b/.test(question);
  if (hasDigits && (asksAmount || (!question && !/ (?:is|was|be|by|are|called) [^\d$\\]/.test(reply))))
    return undefined;
  const sentence = answerSentence(reply, question);
  const clause = mainClause(sentence);
  if (UNSETTLED.test(sentence) || WORKS_ON.test(reply.slice(reply.lastIndexOf(sentence) + clause.length)))
    return undefined;
  const isAlone = !/\d/.test(reply.replace(sentence, '') + clause.replace(/\ball real .*/, ''));
  const word = isAlone ? WORD_PREDICATE.exec(clause)?.slice(1).find(Boolean) : undefined;
  const plain = nameIn(clause, question) ?? word;
  if (plain || (hasDigits && !ASKS_FOR_WORDS.test(question))) return spanOf(reply, sentence, plain);
  const added = question && !asksAmount ? newWords(clause, question) : undefined;
  return spanOf(reply, sentence, spelledIn(clause, question) ?? CLOSING_LIST.exec(sentence)?.[1] ?? added);
}

/** A question's claim as a clause that opens on a pronoun would put it: "It is prime", "It follows", "These sides fit". */
function shortened(claim: string, clause: string): string {
  if (/^it /i.test(clause)) return claim.replace(/^[\d,]+ |(?<=^it follow) that .*/, '');
  return /^these /i.test(clause) ? `these ${claim.replace(/(?:\d+,? )+and \d+ /, '')}` : claim;
}

/** The yes or no of a reply that states the question's own claim, or denies it: "So 91 is not prime." */
export function impliedYesOrNo(reply: string, question: string): string | undefined {
  const claim = /(?:^|[.,\n] ?)(?:is|are|was|were|does|do|did|can|will|would) ([^.?\n]+)\?/i.exec(
    question,
  )?.[1];
  if (!claim || /\b(?:or|not)\b/.test(claim)) return undefined;
  const sentence = answerSentence(reply);
  const clause = mainClause(sentence.split(', so ').at(-1) ?? '')
    .replace(/n['’]t\b|(?<=can)not/, ' not')
    .replace(/\b(?:ca|wo) not/, 'not');
  const stems = (text: string): string =>
    contentOf(text)
      .filter((stem) => !/^(?:not|number)$/.test(stem))
      .join(' ');
  const said = shortened(claim, clause);
  if (sentence.endsWith('?') || ![claim, said].map(stems).includes(stems(clause))) return undefined;
  return /\bnot\b/.test(clause) ? 'no' : 'yes';
}
