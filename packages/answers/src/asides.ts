import { withoutMarkup } from './context.js';
import { isCounterfactual } from './cues.js';
import { PROGRESS, throughDirectAnswer } from './direct.js';
import { isMathematics, MAX_ANSWER_LENGTH } from './normalize.js';
import { numbersIn } from './quantity.js';
import { askedWord, isGiven } from './scene.js';
import { tidy } from './tidy.js';

// An aside follows the answer and does not replace it: a check, a caveat, an explanation or an offer of more help.

/** Only the end of a long reply is searched. */
const WINDOW = 2 * MAX_ANSWER_LENGTH;
const SENTENCE_START = /(?<=[^\d\s][.!?][*)]* |\S \S*\d[.!?][*)]* |\n)(?=\s*\S)/g;

const CHECK =
  /^(?:(?:now|just|let's|let (?:me|us)|we can|you can|to|as a|a|quick(?:ly)?|sanity|final|double),?[- ])*(?:check(?:ing|s)?\b(?! (?:each|the remain|whether|if|for|which))|verif|confirm|proof\b|indeed\b|(?:plugg?|substitut)\w* [^.]*\b(?:back|original))/;
const REMARK =
  /^(?:note\b|where \w (?:is|denotes)|please note|nb\b|(?:keep|bear) in mind|be careful|(?:do not|don't) (?:confuse|forget)|remember\b|(?:in|by) contrast|interestingly|[^.]* would (?:\w+ )?(?:only|not)\b|caveat|tip\b|fun fact|by the way|the [a-z ]*(?:version|alternative) would|for (?:example|instance|reference|comparison|context)|if (?:you(?:'d| (?:want|need|prefer|like|have any|are asking|were asking))|your|the question)\b|if .*\b(?:mattered|instead|allowed|meant|wanted|included?|counted|ignored?|however)\b|(?:however|of course|otherwise),? if\b|this (?:uses|assumes|does not|doesn't|excludes)|i(?:'m| am|'ve| have)? assum|in (?:practice|reality)|(?:many|some|most) (?:people|students)|a common (?:mistake|error)|(?:would|do) you|want me|let me know|feel free|(?:i )?hope)/;
const EXPLANATION =
  /^(?:(?:this|that|it)(?:'s| is) because|this (?:follows|comes from)|here(?:'s| is| are) (?:why|how|the)|explanation|reason(?:ing)?:|why\b|working:|breakdown)/;
/** A sentence that draws a result. */
const CONCLUSION =
  /^(?:so|thus|therefore|hence|then|next|finally|in (?:total|all|conclusion|summary)|answer|result|conclusion)\b/;
const FAILED =
  /[≠✗✘❌]|\\neq?\b|!=|\b(?:wait|oops|hmm|actually|fails?|contradict\w*|too (?:small|big|large|low|high)|(?:not|n't) (?:match|work|equal|right|correct|check))|n't (?:match|work|equal)|\d,? (?:which is )?not \d/;
/** A last clause that gives a reason or a condition, or a remark in brackets. */
const CLOSING_CLAUSE =
  /(?<!\b(?:and|but|so|then)),? (?:because|since|as (?:there|the|it|each)|(?<=, )as(?= \d)|as(?= [a-z] (?:→|approaches|tends))|assuming|given that|provided|when|(?:al)?though|if|where|(?<=, )(?:using|taking)|not counting|excluding|including)\b(?:(?!\b(?:so|then|therefore|thus|giving|leaving)\b|, [^,]*\b(?:is|are|has|have|gets?|needs?)\b).)*$| \((?:[^()]|\([^()]*\))*\)\W*$/;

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
          .replace(/^[^a-z\d\u00df-\u1fff\u3040-\ud7af]+/, ''),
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

/** "4(6) + 7 = 31 ✓" after "x = 6" is a check, though it does not say so. */
function isSilentCheck(sentence: Sentence, previous: Sentence): boolean {
  return (
    isTicked(sentence) &&
    !/^[a-z] =/.test(sentence.plain) &&
    /(?:^|\W)[a-z] = -?[\d./]+\W*$/.test(previous.plain)
  );
}

/** Whether the first of some sentences that close a reply opens an aside. */
function opensAside(
  [sentence, ...later]: readonly Sentence[],
  previous: Sentence,
  question: string,
): boolean {
  if (isCheck(sentence)) {
    const check = [sentence, ...later].map(({ plain }) => plain).join(' ');
    const unknowns = [...check.matchAll(/(?:^|[a-z:,] )([a-z] =)/g)].map(([, name]) => name);
    // A check that is only announced leaves the reply unfinished, and substituting back may find the next unknown.
    return (
      /\d/.test(check) &&
      (!/^(?:subst|plug)/.test(check) ||
        unknowns.every((name) => previous.plain.includes(name) && !check.includes(`get ${name}`)))
    );
  }
  if (isSilentCheck(sentence, previous) || EXPLANATION.test(sentence.plain)) return true;
  if (later.length === 0 && /^\s*\*?\([A-Za-z]{2}[^\n]*\)\W*$/.test(sentence.text)) return true;
  const isRemark = ({ plain }: Sentence): boolean => REMARK.test(plain) || isCounterfactual(plain, question);
  // After a remark the working may go on.
  return isRemark(sentence) && !later.some((other) => other.plain.includes('=') && !isRemark(other));
}

/** Where the asides start that close the reply, or -1. They follow its first result and its last conclusion. */
function firstAside(sentences: readonly Sentence[], question: string): number {
  const [result, conclusion] = [sentences.findIndex(givesResult), sentences.findLastIndex(concludes)];
  if (result < 0) return -1;
  // The explanation of an opening answer draws conclusions of its own.
  if (result === 0 && EXPLANATION.test(sentences[1].plain) && !sentences[conclusion]?.text.includes('**'))
    return 1;
  return sentences.findIndex(
    (_, at) =>
      at > Math.max(result, conclusion) && opensAside(sentences.slice(at), sentences[at - 1], question),
  );
}

const boldValueIn = ({ text }: Sentence): string | undefined =>
  [...text.matchAll(/\*\*([^*]+)\*\*(?!:)/g)]
    .map(([, inner]) => inner)
    .find((inner) => /\d/.test(inner) && !/:$|^Step|^\d+\. /.test(inner));

/** Whether the first sentence is a value alone, or has the only numbers that the question does not. */
function opensWithAnswer([first, ...later]: readonly Sentence[], question: string): boolean {
  const opening = tidy(first.text);
  if (/^\W?\d[^=]*$/.test(opening) && opening.split(' ').length <= 3 && isMathematics(opening)) return true;
  const hasNew = ({ text }: Sentence): boolean =>
    numbersIn(text).some((value) => !isGiven(value.text, question));
  return question !== '' && givesResult(first) && hasNew(first) && !later.some(hasNew);
}

/** Whether the sentences after one carry its work further. Calculations may also just explain an opening answer. */
function isCarriedOn(sentences: readonly Sentence[], at: number): boolean {
  const sentence = sentences[at];
  const isStep = at > 0 || /^(?:first|step|\d\. )|=/.test(sentence.plain);
  const values = numbersIn(boldValueIn(sentence) ?? sentence.text);
  const buildsOnIt = (plain: string): boolean =>
    values.some(({ text }) => isGiven(text, plain.slice(0, plain.lastIndexOf('='))));
  return sentences
    .slice(at + 1)
    .some(({ plain }) => PROGRESS.test(plain) || (plain.includes('=') && (isStep || buildsOnIt(plain))));
}

/** The sentence that gives the answer before the rest explains it, or -1: the only one with a value in bold, or the first. */
function leadingAnswer(sentences: readonly Sentence[], question: string): number {
  const [bold, ...others] = sentences.filter(boldValueIn);
  if (others.length > 0 || (!bold && !opensWithAnswer(sentences, question))) return -1;
  const at = bold ? sentences.indexOf(bold) : 0;
  const asked = askedWord(question);
  const isLastOnTopic =
    asked !== undefined &&
    bold?.plain.includes(asked) &&
    !sentences
      .slice(at + 1)
      .some((other) => other.plain.includes(asked) || concludes(other) || other.text.includes('='));
  return isLastOnTopic || !isCarriedOn(sentences, at) ? at : -1;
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

/** The reply without the sentences that follow its result, or undefined if a check of that result fails. */
function throughResult(reply: string, question: string): string | undefined {
  let sentences = sentencesOf(reply);
  if (sentences.length < 2) return reply;
  let end = reply.length;
  const aside = firstAside(sentences, question);
  if (aside > 0) {
    const fails = sentences.slice(aside).some(({ plain }) => FAILED.test(plain));
    if (fails && (isCheck(sentences[aside]) || isTicked(sentences[aside]))) return undefined;
    [end, sentences] = [sentences[aside].start, sentences.slice(0, aside)];
  }
  const leading = sentences.length > 1 && reply.length <= WINDOW ? leadingAnswer(sentences, question) : -1;
  return reply.slice(0, leading < 0 ? end : (sentences[leading + 1]?.start ?? end)).trimEnd();
}

/** The reply up to the end of its answer, or undefined if what follows puts that answer in doubt. */
export function withoutAsides(reply: string, question: string): string | undefined {
  const main = throughResult(reply, question);
  return main && question && main.length <= WINDOW ? throughDirectAnswer(main, question) : main;
}
