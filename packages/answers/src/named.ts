import type { Span } from './claim.js';
import { NUMBER_WORD } from './number-words.js';
import { withoutOptions } from './options.js';
import { tidy } from './tidy.js';
import { wordsOf } from './words.js';

// Answers in words, in a reply that marks none: "The capital is Canberra."

const MAX_WORDS = 8;
const CONCLUDES = /^\W*(?:So|Therefore|Thus|Hence)\b,? */;
/** Where the main clause of a sentence ends. */
const CLAUSE_END =
  /,? (?:because|since|which|who|(?:al)?though|whereas|while|and not)\b|, (?:not|as|but|with|an?|the|[a-z]+(?:ed|ing))\b| \((?!\W?\d)| ?[—;]| [-–] |[.!]*\s*$/;
const FUNCTION_WORD =
  /^(?:the|an?|is|are|was|were|be|been|it|its|they|of|in|on|at|by|to|as|for|from|that|this|do|does|did|has|have|had|will|would|can|could|called|known|named|indeed|s)$/;
const NAME = String.raw`\p{Lu}[\p{L}\d₀-₉'’.-]*(?: (?:(?:of|the|de|da|van|von|and) )*\p{Lu}[\p{L}'’.-]*)*`;
const NAMES = new RegExp(NAME, 'gu');
const PREDICATE = new RegExp(
  String.raw`\b(?:is|was|be|by|are|called)(?: the| an?| on)? (${NAME}(?:, ${NAME})*(?:,? and ${NAME})?)$|^(?:The )?(?!(?:The|This|That|It|There|Here|He|She|What|Below)\b)(${NAME}) (?:is|was) the [a-z]`,
  'u',
);
/** One word, a quotation or a function after "is". A remark on the problem itself is no answer. */
const WORD_PREDICATE =
  /^(?!(?:The|This|That|Your|My) (?:problem|question|task|answer|solution|step)\b|(?:It|This|That|There|Here) is)[^,:]+ (?:is|at(?= noon| midnight))(?: an?| the)? (?:["“]([^"”]+?)\.?["”]|((?!un(?:known|clear)|\w+(?:ed|ing)$|\w\w?$|about$|roughly$|\w+ly$|not$)[a-z]+(?:\(\w\))?|all real numbers.*))$/;
const SPELLED = new RegExp(
  String.raw`\b(?:${NUMBER_WORD})(?:[- ](?:${NUMBER_WORD}|hundred|thousand))*\b`,
  'g',
);
/** Bold that only stresses a word. */
const STRESS =
  /^(?:not|never|all|only|both|each|every|must|always|any|exactly|total|important|note|answer|solution|result)$/i;

const sentencesOf = (reply: string): string[] => reply.split(/(?<=[^A-Z][.!?]\**) +|\s*\n\s*/);
const mainClause = (sentence: string): string =>
  sentence.replaceAll('*', '').replace(CONCLUDES, '').split(CLAUSE_END)[0] ?? '';
const stemOf = (word: string): string => word.replace(/(?<=\w{3})(?:ing|ed|es|e|s)$/, '');
const contentOf = (text: string): string[] =>
  wordsOf(text)
    .split(' ')
    .filter((word) => word && !FUNCTION_WORD.test(word))
    .map(stemOf);

/** The sentence that should hold the answer: the last if it concludes, or else the first. */
function answerSentence(reply: string): string {
  const sentences = sentencesOf(reply).filter(
    (sentence) => !/^#|^\W*(?:Sure|Certainly|Great)\b.{0,12}$/.test(sentence),
  );
  const last = sentences.at(-1) ?? '';
  return CONCLUDES.test(last) ? last : (sentences[0] ?? '');
}

function spanOf(reply: string, sentence: string, text: string | undefined): Span | undefined {
  const start = text ? reply.indexOf(text, reply.lastIndexOf(sentence)) : -1;
  return text && start >= 0 ? { text, start, end: start + text.length } : undefined;
}

/** The words that the answer's sentence sets in bold, if nothing else in it is, and no number elsewhere. */
export function boldWords(reply: string): Span | undefined {
  if (!reply.includes('**')) return undefined;
  const boldIn = (text: string): string[] =>
    [...text.matchAll(/\*\*([^*\n]+)\*\*(?!:)/g)]
      .map(([, inner]) => inner)
      .filter((inner) => !/:$|^Step\b/.test(inner) && !STRESS.test(inner));
  const marked = sentencesOf(reply).filter(
    (sentence) => !sentence.startsWith('#') && boldIn(sentence).length > 0,
  );
  const sentence = marked.length === 1 ? marked[0] : answerSentence(reply);
  const [inner, ...others] = boldIn(
    mainClause(sentence.replaceAll('**', '\0')).replaceAll('\0', '**') || sentence,
  );
  const bold = inner ?? (boldIn(sentence).length === 1 ? boldIn(sentence)[0] : undefined);
  const isAmount = (text: string): boolean =>
    /^[^A-Z]*\d|\s\d+\W*$|=/.test(text) && !/^[A-Z][a-z]+ \d\d?(?:\w\w)?, \d{4}$/.test(text);
  if (
    !bold ||
    others.length > 0 ||
    marked.flatMap(boldIn).some(isAmount) ||
    bold.split(' ').length > MAX_WORDS
  )
    return undefined;
  // A term of the working, or a heading: "By the **chain rule**, it is 12."
  const rest = reply.slice(reply.lastIndexOf(sentence) + sentence.length);
  const isResult = /(?:'s|\b(?:is|was|are|be|by|has|have|called)(?: the| an?| on| in)?|:|^) ?$/.test(
    sentence.split('**')[0].trimEnd(),
  );
  const isHeading = tidy(sentence) === tidy(bold) && /\d/.test(rest);
  const isInWorking =
    /\d/.test(reply) && (!isResult || /=|\b(?:[Ss]o|[Tt]herefore|[Tt]hus)\b.*\d/.test(rest));
  return isHeading || isInWorking ? undefined : spanOf(reply, sentence, tidy(bold));
}

/** The one stretch of a clause that the question does not have, if the rest of it is the question's. */
function newWords(clause: string, question: string): string | undefined {
  const asked = new Set(contentOf(withoutOptions(question)));
  const words = clause.split(' ');
  const isNew = words.map((word) => contentOf(word).some((stem) => !asked.has(stem)));
  const [first, last] = [isNew.indexOf(true), isNew.lastIndexOf(true)];
  const added = words.slice(first, last + 1).join(' ');
  const isOneStretch = first >= 0 && contentOf(added).filter((stem) => asked.has(stem)).length === 0;
  const shared = contentOf(clause).length - contentOf(added).length;
  return isOneStretch &&
    shared >= 2 &&
    last - first < MAX_WORDS &&
    !/\b(?:not|I|we|let|need|find)\b|n't|[:?]$/i.test(added)
    ? added
    : undefined;
}

/** A name, a spelled-out number or what the question lacks, from the answer's sentence. With numbers about, only a name. */
export function namedAnswer(reply: string, question: string): Span | undefined {
  const sentence = answerSentence(reply);
  const clause = mainClause(sentence);
  if (sentence.endsWith('?') || (/\bhow (?:many|much|long|far|old)\b/i.test(question) && /\d/.test(reply)))
    return undefined;
  const [, predicate, subject] = PREDICATE.exec(clause) ?? [];
  const strangers = (clause.match(NAMES) ?? []).filter(
    (other) => !question.includes(other) && contentOf(other).length > 0,
  );
  const name =
    predicate ?? subject ?? (/^Who\b/.test(question) && strangers.length === 1 ? strangers[0] : undefined);
  const isAsked =
    name !== undefined &&
    wordsOf(withoutOptions(question)).includes(wordsOf(name)) &&
    !/\b(?:or|[Ww]h(?:o|ich))\b/.test(question);
  const worksOn = /=|\b(?:[Ss]o|[Tt]herefore|[Tt]hus|total)\b.*\d/.test(
    reply.slice(reply.lastIndexOf(sentence) + clause.length),
  );
  if (name && !isAsked && !worksOn && !(subject && /\d/.test(clause))) return spanOf(reply, sentence, name);
  const word = WORD_PREDICATE.exec(clause)?.slice(1).find(Boolean);
  const isSettled = !/\d/.test(reply.replace(sentence, '')) && !worksOn;
  if (word && isSettled && (!/\d/.test(clause) || word.startsWith('all ')))
    return spanOf(reply, sentence, word);
  if (/\d/.test(reply) && (worksOn || !/^(?:Wh(?:o|ich|ere)|What (?!is|was|are))/.test(question)))
    return undefined;
  const [spelled, ...others] = clause.match(SPELLED) ?? [];
  if (spelled && spelled !== 'one' && others.length === 0 && !question.includes(spelled))
    return spanOf(reply, sentence, spelled);
  const list = /(?::|\bare) ((?:[a-z]+, )+(?:and )?[a-z]+)\W*$/i.exec(sentence)?.[1];
  return spanOf(reply, sentence, list ?? newWords(clause, question));
}

/** The yes or no of a reply that states the question's own claim, or denies it: "So 91 is not prime." */
export function impliedYesOrNo(reply: string, question: string): string | undefined {
  const claim = /(?:^|[.,\n] ?)(?:is|are|was|were|does|do|did|can|will|would) ([^.?\n]+)\?/i.exec(
    question,
  )?.[1];
  if (!claim || /\b(?:or|not)\b/.test(claim)) return undefined;
  const sentence = answerSentence(reply);
  const clause = mainClause(sentence.split(/, so |: /).at(-1) ?? '')
    .replace(/n['’]t\b|(?<=can)not/, ' not')
    .replace(/\b(?:ca|wo) not/, 'not');
  const stems = (text: string): string =>
    contentOf(text)
      .filter((stem) => !/^(?:not|number)$/.test(stem))
      .join(' ');
  if (sentence.endsWith('?') || stems(clause) !== stems(claim)) return undefined;
  return /\bnot\b/.test(clause) ? 'no' : 'yes';
}
