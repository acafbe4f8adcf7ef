import { optionsOf } from './options.js';
import { wordsOf } from './words.js';

/** A shorter piece of the question may well be its answer. */
const MIN_WORDS = 5;
/** So may a list or a grid, which has none of these words. */
const PROSE = /\b(?:the|an?|is|are|was|has|have|of|to|in|and|for|if|he|she|it|how|what)\b.* [a-z]{2}|[^\0-~]/;
const SENTENCE_BREAK = /(?<=[.?!][*"”]* |[\n。？])/;
/** What a reply may put around the question: the marks of an answer, or an introduction such as "You asked:". */
const MARKS = /<\/?\w*answer>|\\boxed(?:\{\\text)?/gi;
const INTRODUCTION = /^[^:\d]{0,40}:|^\W*(?:So|The answer is)\b/;

/** Whether words that follow one another in the question repeat it, or some of its sentences. An option is an answer. */
function isEcho(words: string, question: string): boolean {
  const asked = wordsOf(question);
  const isCutShort = /^[A-Z][a-z]{2}/.test(question) && /\d/.test(words) && asked.startsWith(words);
  if (words === asked || isCutShort) return true;
  if (words.split(' ').length <= MIN_WORDS || !PROSE.test(words)) return false;
  const sentences = question.split(SENTENCE_BREAK).map(wordsOf).filter(Boolean);
  return (
    sentences.some((sentence) => words.startsWith(sentence) || sentence.startsWith(words)) &&
    !optionsOf(question).some(({ letter, text }) => wordsOf(`${letter} ${text}`).includes(words))
  );
}

/** A reply without the sentences in which it repeats the question. */
export function withoutEcho(reply: string, question: string): string {
  const asked = ` ${wordsOf(question)}`;
  const isAsked = (words: string): boolean => asked.includes(` ${words}`);
  // A run is some sentences that follow one another in the question too.
  let [kept, run, runWords] = ['', '', ''];
  const endRun = (): void => {
    kept += runWords && isEcho(runWords, question) ? '\n' : run;
    [run, runWords] = ['', ''];
  };
  for (const sentence of reply.split(SENTENCE_BREAK)) {
    const whole = wordsOf(sentence);
    const unmarked = sentence.replace(MARKS, '');
    const forms = [whole, wordsOf(unmarked), wordsOf(unmarked.replace(INTRODUCTION, ''))];
    const words = forms.find(isAsked) ?? whole;
    if (!isAsked(runWords + words)) endRun();
    if (isAsked(words) && (words !== '' || whole === '' || /^\s*<\//.test(sentence)))
      [run, runWords] = [run + sentence, runWords + words];
    else {
      endRun();
      kept += sentence;
    }
  }
  endRun();
  return kept;
}
