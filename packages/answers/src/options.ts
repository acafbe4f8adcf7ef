import { labelled, soleChoice } from './choice.js';
import { isSameAnswer } from './equal.js';
import { normalize } from './normalize.js';
import { tidy } from './tidy.js';

/** One option of a multiple-choice question. */
export interface Option {
  readonly letter: string;
  readonly text: string;
}

/** `A.`, `A)`, `A:`, `(A)` or `[A]`, perhaps set in bold. */
const LABEL = /(?<![\w\\])(?:\\text\w*\{|\*\*)?(?:[([]([A-Ja-j])[)\]]|([A-Ja-j])[.):](?=[\s*]))[ *]*\}?/g;

/** The last run of labels from A on. */
function labelsOf(question: string): RegExpExecArray[] {
  if (!/(?<!\w)[Bb][.):\]]/.test(question)) return [];
  let [labels, run]: RegExpExecArray[][] = [[], []];
  for (const label of question.matchAll(LABEL)) {
    const place = (label[1] ?? label[2]).toUpperCase().charCodeAt(0) - 'A'.charCodeAt(0);
    // Where the options have their own lines, the C of "vitamin C." is no label.
    const opensLine = ({ index }: RegExpExecArray): boolean =>
      /(?:^|\n)[-* ]*$/.test(question.slice(0, index).slice(-8));
    if (run.length > 1 && opensLine(run[1]) && !opensLine(label)) continue;
    if (place === run.length) run.push(label);
    else if (place === run.length - 1 && opensLine(label) && !opensLine(run[place])) run[place] = label;
    else if (place === 0 && (opensLine(label) || !opensLine(run[0]))) run = [label];
    if (run.length > 1) labels = run;
  }
  return labels;
}

/** The options that a question lists, on their own lines or in a row. */
export function optionsOf(question: string): Option[] {
  const labels = labelsOf(question);
  return labels.map((label, place) => ({
    letter: (label[1] ?? label[2]).toUpperCase(),
    text: question
      .slice(label.index + label[0].length, labels[place + 1]?.index)
      .trimStart()
      .split('\n')[0]
      .replace(/^\\ |(?:\\q?quad|,? or\s*$|[\s,;])+$/g, ''),
  }));
}

/** A question up to its first option. */
export function withoutOptions(question: string): string {
  return question.slice(0, labelsOf(question)[0]?.index);
}

/** The one option that has this text. Of "1/2" and "2/4", it is the one that is written alike. */
function optionWithText(text: string, options: readonly Option[]): Option | undefined {
  const alike = options.filter((option) => normalize(tidy(option.text)) === normalize(text));
  const same = alike.length > 0 ? alike : options.filter((option) => isSameAnswer(text, tidy(option.text)));
  return same.length === 1 ? same[0] : undefined;
}

/** The option that an answer names by its letter, its text or both. Null if the letter is one option's and the text another's. */
export function optionNamed(answer: string, options: readonly Option[]): Option | null | undefined {
  if (options.length === 0) return undefined;
  const text = normalize(answer).replace(/^[a-j]$/, (letter) => letter.toUpperCase());
  const choice = labelled(text);
  const byLetter = options.find(({ letter }) => letter === choice?.letter);
  if (!choice || !byLetter) return optionWithText(answer, options);
  if (choice.words === '') return byLetter;
  const byText = optionWithText(choice.words, options);
  if (byText) return byText === byLetter ? byLetter : null;
  return optionWithText(answer, options) ?? (soleChoice(text) && byLetter);
}
