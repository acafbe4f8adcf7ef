import { optionsOf } from './options.js';
import { wordsOf } from './words.js';

/** A shorter piece of the question may well be its answer. */
const MIN_WORDS = 5;
const SENTENCE_BREAK = /(?<=[.?!][*"”]* |[\n。？])/;
/** As in "Question:" or "You asked:". */
const INTRODUCTION = /^[^:\d]{0,40}:/;

/** A reply without the sentences in which it repeats the question. One option, quoted alone, is an answer and stays. */
export function withoutEcho(reply: string, question: string): string {
  const asked = ` ${wordsOf(question)}`;
  const starts = question.split(SENTENCE_BREAK).map(wordsOf).filter(Boolean);
  const isEcho = (words: string): boolean =>
    ` ${words}` === asked ||
    (words.split(' ').length > MIN_WORDS &&
      starts.some((start) => words.startsWith(start) || start.startsWith(words)) &&
      !optionsOf(question).some(({ letter, text }) => wordsOf(`${letter} ${text}`).includes(words)));

  // A run is some sentences that follow one another in the question too.
  let [kept, run, runWords] = ['', '', ''];
  const endRun = (): void => {
    kept += runWords && isEcho(runWords) ? '\n' : run;
    [run, runWords] = ['', ''];
  };
  for (const sentence of reply.split(SENTENCE_BREAK)) {
    let words = wordsOf(sentence);
    if (!asked.includes(` ${runWords}${words}`)) endRun();
    if (!asked.includes(` ${words}`) && !/answer/i.test(sentence.split(':')[0]))
      words = wordsOf(sentence.replace(INTRODUCTION, ''));
    if (asked.includes(` ${words}`)) [run, runWords] = [run + sentence, runWords + words];
    else kept += sentence;
  }
  endRun();
  return kept;
}
