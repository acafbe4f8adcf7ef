import { withoutMarkup } from './context.js';
import { isMathematics, MAX_ANSWER_LENGTH } from './normalize.js';
import { numbersIn } from './quantity.js';
import { isGiven } from './scene.js';
import { tidy } from './tidy.js';

// An aside follows the answer and does not replace it: a check, a caveat, an explanation or an offer of more help.

/** Only the end of a long reply is searched. */
const WINDOW = 2 * MAX_ANSWER_LENGTH;
const SENTENCE_START = /(?<=[^\d\s][.!?][*)]* |\S \S*\d[.!?][*)]* |\n)(?=\s*\S)/g;

const CHECK =
  /^(?:(?:now|just|let's|let (?:me|us)|we can|you can|to|as a|a|quick(?:ly)?|sanity|final|double),?[- ])*(?:check(?:ing|s)?\b(?! (?:each|the remain|whether|if|for|which))|verif|confirm|proof\b|indeed\b|(?:plugg?|substitut)\w* [^.]*\b(?:back|original))/;
const REMARK =
  /^(?:note\b|please note|nb\b|(?:keep|bear) in mind|caveat|tip\b|fun fact|by the way|for (?:reference|comparison|context)|if (?:you|your|the question|instead)\b|if .*\b(?:mattered|instead|allowed|meant|wanted|included|counted|ignored?|however)\b|(?:however|of course|otherwise),? if\b|this (?:uses|assumes|does not|doesn't|excludes)|i(?:'m| am|'ve| have)? assum|in (?:practice|reality)|(?:many|some|most) (?:people|students)|a common (?:mistake|error)|(?:would|do) you|want me|let me know|feel free|(?:i )?hope)/;
const EXPLANATION =
  /^(?:(?:this|that|it)(?:'s| is) because|this (?:follows|comes from)|here(?:'s| is| are) (?:why|how|the)|explanation|reason(?:ing)?:|why\b|working:|breakdown)/;
/** A sentence that draws a result. */
const CONCLUSION =
  /^(?:so|thus|therefore|hence|then|next|finally|in (?:total|all|conclusion|summary)|answer|result|conclusion)\b/;
/** Words by which the work goes on. */
const PROGRESS =
  /\b(?:so|thus|therefore|hence|then|next|now|after|finally|leav\w+|left|remain\w*|total|altogether|gives?|gets?|makes?|adding|subtracting|but|however)\b.*\d/;
const FAILED =
  /[≠✗✘❌]|\\neq?\b|!=|\b(?:wait|oops|hmm|actually|fails?|contradict\w*|too (?:small|big|large|low|high)|(?:not|n't) (?:match|work|equal|right|correct|check))|n't (?:match|work|equal)|\d,? (?:which is )?not \d/;
/** A last clause that gives a reason or a condition, or a remark in brackets. */
const CLOSING_CLAUSE =
  /(?<!\b(?:and|but|so|then)),? (?:because|since|as (?:there|the|it|each)|assuming|given that|provided|when|(?:al)?though|if|where|(?<=, )(?:using|taking)|not counting|excluding|including)\b(?:(?!\b(?:so|then|therefore|thus|giving|leaving)\b|, [^,]*\b(?:is|are|has|have|gets?|needs?)\b).)*$| \((?:[^()]|\([^()]*\))*\)\W*$/;

interface Sentence {
  readonly start: number;
  readonly text: string;
  /** In lower case, and without markup. */
  readonly plain: string;
}

function sentencesOf(reply: string): Sentence[] {
  const from = Math.max(0, reply.length - WINDOW);
  const starts = [from, ...[...reply.slice(from).matchAll(SENTENCE_START)].map(({ index }) => from + index)];
  return starts
    .map((start, i) => {
      const text = reply.slice(start, starts[i + 1]);
      return {
        start,
        text,
        plain: withoutMarkup(text)
          .toLowerCase()
          .replace(/^[^\p{L}\d]+/u, ''),
      };
    })
    .filter(({ text }) => text.trim() !== '');
}

const hasValue = (text: string): boolean => /\d|\*\*[^*:]+\*\*(?!:)|[=\\]/.test(text);
const isTicked = ({ text }: Sentence): boolean => /=.*(?:[✓✔✅]|\\checkmark)/.test(text);
const isCheck = (sentence: Sentence): boolean => CHECK.test(sentence.plain);
const concludes = (sentence: Sentence): boolean =>
  CONCLUSION.test(sentence.plain) && hasValue(sentence.text) && !isTicked(sentence);

/** Whether a sentence gives a result, as a statement of the problem or a heading does not. */
function givesResult({ text, plain }: Sentence): boolean {
  return hasValue(text) && !/^(?:step|let|given|we (?:need|want|must|are)|to )|:\s*$/.test(plain);
}

/** Where the asides start that close the reply. */
function firstAside(sentences: readonly Sentence[]): number {
  const last = sentences.findLastIndex(concludes);
  return sentences.findIndex((sentence, at) => {
    if (at === 0) return false;
    // An explanation of the first sentence may well draw results of its own.
    if (EXPLANATION.test(sentence.plain))
      return (
        (at === 1 || at > last) &&
        givesResult(sentences[at - 1]) &&
        !(last > at && sentences[last].text.includes('**'))
      );
    if (at <= last || !sentences.slice(0, at).some(givesResult)) return false;
    const isSolved = /(?:^|\W)[a-z] = -?[\d./]+\W*$/.test(sentences[at - 1].plain);
    if (isCheck(sentence)) return sentences.slice(at).some(({ text }) => /\d/.test(text));
    if (isSolved && isTicked(sentence) && !/^[a-z] =/.test(sentence.plain)) return true;
    // After a remark the working may go on.
    const goesOn = sentences.slice(at + 1).some(({ plain }) => plain.includes('=') && !REMARK.test(plain));
    return (
      (REMARK.test(sentence.plain) && !goesOn) ||
      (/^\s*\*?\([A-Za-z]{2}[^\n]*\)\W*$/.test(sentence.text) && at === sentences.length - 1)
    );
  });
}

/**
 * The sentence that gives the answer before it is explained: the only one with a value in bold, or a first one that
 * is a value alone or has the only number that the question does not. No later sentence may carry the work further.
 */
function leadingAnswer(sentences: readonly Sentence[], question: string): number {
  const isBold = ({ text }: Sentence): boolean =>
    [...text.matchAll(/\*\*([^*]+)\*\*(?!:)/g)].some(
      ([, inner]) => /\d/.test(inner) && !/:$|^Step|^\d+\. /.test(inner),
    );
  const hasNew = ({ text }: Sentence): boolean =>
    numbersIn(text).some((value) => !isGiven(value.text, question));
  const opening = tidy(sentences[0].text);
  const isValue = /^\W?\d[^=]*$/.test(opening) && opening.split(' ').length <= 3 && isMathematics(opening);
  const marked = sentences.filter(isBold);
  const isOnlyNew = question !== '' && hasNew(sentences[0]) && !sentences.slice(1).some(hasNew);
  const at =
    marked.length === 1
      ? sentences.indexOf(marked[0])
      : marked.length === 0 && (isValue || isOnlyNew)
        ? 0
        : -1;
  if (at < 0) return -1;
  const isStep =
    at > 0 || /^(?:first|step|\d\. )/.test(sentences[0].plain) || sentences[0].text.includes('=');
  const values = numbersIn(/\*\*[^*]*\d[^*]*\*\*/.exec(sentences[at].text)?.[0] ?? opening);
  const buildsOnIt = (plain: string): boolean =>
    values.some(({ text }) => isGiven(text, plain.slice(0, plain.lastIndexOf('='))));
  const later = sentences.slice(at + 1);
  const goesOn = later.some(
    ({ plain }) => PROGRESS.test(plain) || (plain.includes('=') && (isStep || buildsOnIt(plain))),
  );
  return goesOn ? -1 : at;
}

/** A sentence without the clause that closes it, if a value comes before that. "c = 6 (2 + 1)" is a product, and stays. */
export function withoutClosingClause(sentence: string): string {
  const clause = CLOSING_CLAUSE.exec(sentence.trimEnd());
  if (!clause || !/[A-Za-z]{2}|=/.test(clause[0])) return sentence;
  const main = sentence.slice(0, clause.index);
  const isCondition =
    /^,? (?:when|if|where)/.test(clause[0]) && /=[^=]*$/.test(main) && clause[0].includes('=');
  return /\d/.test(main.slice(main.lastIndexOf('\n') + 1)) && !isCondition ? main : sentence;
}

/** The reply up to the end of its answer, or undefined if a check of that answer fails. */
export function withoutAsides(reply: string, question: string): string | undefined {
  let sentences = sentencesOf(reply);
  let end = reply.length;
  const aside = firstAside(sentences);
  if (aside > 0) {
    const fails = sentences.slice(aside).some(({ plain }) => FAILED.test(plain));
    if (fails && (isCheck(sentences[aside]) || isTicked(sentences[aside]))) return undefined;
    [end, sentences] = [sentences[aside].start, sentences.slice(0, aside)];
  }
  const leading = sentences.length > 1 && reply.length <= WINDOW ? leadingAnswer(sentences, question) : -1;
  return reply.slice(0, leading < 0 ? end : (sentences[leading + 1]?.start ?? end)).trimEnd();
}
