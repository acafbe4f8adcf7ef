/** One option of a multiple-choice question. */
export interface Option {
  readonly letter: string;
  readonly text: string;
}

/** `A.`, `A)`, `A:`, `(A)` or `[A]`, perhaps set in bold. */
const LABEL = /(?<![\w\\])(?:\\text\w*\{|\*\*)?(?:[([]([A-Ja-j])[)\]]|([A-Ja-j])[.):](?=[\s*]))[ *]*\}?/g;

/** The options that a question lists, on their own lines or in a row: the last run of labels from A on. */
export function optionsOf(question: string): Option[] {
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
  return labels.map((label, place) => ({
    letter: (label[1] ?? label[2]).toUpperCase(),
    text: question
      .slice(label.index + label[0].length, labels[place + 1]?.index)
      .trimStart()
      .split('\n')[0]
      .replace(/^\\ |(?:\\q?quad|,? or\s*$|[\s,;])+$/g, ''),
  }));
}
