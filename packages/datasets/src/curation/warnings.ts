import { existsSync } from 'node:fs';
import type { CurateOptions } from './options.js';
import { describePairs, type PairCounts } from './pairs.js';
import { type OutputPaths, validationPath } from './paths.js';
import type { Survey } from './survey.js';
import type { Written } from './write-examples.js';

function those(...warnings: readonly (string | false | 0 | undefined)[]): string[] {
  return warnings.filter((warning) => typeof warning === 'string');
}

/** What the first pass found that the user should know. */
export function dataWarnings({ verdicts, lengthUnit, inputs, rewrites, warnings }: Survey): string[] {
  return those(
    ...warnings,
    ...inputs.map(({ file, rows }) => rows === 0 && `The file ${file} has no rows.`),
    verdicts?.disagreements &&
      `Grading disagrees with the file's own label in ${verdicts.disagreements} of ${verdicts.graded} rows; --correct-by label trusts the label.`,
    verdicts?.unknown &&
      verdicts.graded + verdicts.labelled > 0 &&
      `Correctness is unknown for ${verdicts.unknown} of the rows, for want of a readable gold or a label.`,
    lengthUnit === 'words or steps' &&
      'Lengths are in steps for the rows of the world and in words for the others.',
    ...rewrites.map(({ name, rows }) => rows === 0 && `"${name}" changed no row.`),
  );
}

/** Warns of pairs that rest on scores alone, unless a margin shows that the user means them and none teaches a wrong answer. */
export function pairWarnings(pairs: PairCounts | undefined, { margin }: CurateOptions): string[] {
  if (!pairs) return [];
  const byScore = pairs.bothRight + pairs.wrongChosen + pairs.ungraded;
  if (byScore === 0 || (margin !== undefined && pairs.wrongChosen === 0)) return [];
  return [
    `${byScore} of ${byScore + pairs.rightOverWrong} pairs are ranked by score alone (${describePairs(pairs)}). --pairs right-wrong leaves them out, and --margin sets the least gap in score.`,
  ];
}

/** What the user should know about the files that were written. */
export function outputWarnings(
  written: Written,
  paths: OutputPaths,
  { format = 'sft' }: CurateOptions,
): string[] {
  const teachesReplies = ['sft', 'prompt-completion', 'sharegpt'].includes(format);
  const stale = validationPath(paths);
  return those(
    teachesReplies &&
      written.truncated > 0 &&
      `A token limit cut off ${written.truncated} of the kept rows, so a model trained on them learns not to end.`,
    written.otherMarker &&
      `A prompt asks for thinking in ${written.otherMarker}, but replies are written with <think>. --system replaces a system prompt, and --use rewrite changes a question.`,
    written.labelMeanings.has('unknown') &&
      'The data does not say whether a step label means right method or right value; say so with --label-meaning.',
    !paths.validation &&
      existsSync(stale) &&
      `The file ${stale} is not from this run, and may share problems with ${paths.train}.`,
  );
}
