// What a reader should know before believing one result.
import type { Result } from '@reasonlab/core';
import type { StageSettings } from '../planning/schema.js';
import { checksAnswers, imitates, settingsOf } from './stages.js';

type Measures = Pick<Result, 'metrics' | 'settings'>;

const SATURATED = 0.99;

/** Things that a trial notes of a stage, and when each is what the file asked for, and so no cause for a warning. */
const EXPECTED: readonly [RegExp, (stage: StageSettings, result: Measures) => boolean][] = [
  // Luck misleads only where a check of answers was meant to give clean traces to imitate.
  [/were lucky/, (stage) => !(imitates(stage) && checksAnswers(stage))],
  // Under a budget a thin round is paid for like any other, and the stage goes on.
  [
    /no traces left to train on|before dynamic sampling filled/,
    ({ budget }, { metrics }) => budget !== undefined && metrics.updates.mean >= 1,
  ],
];

function isExpected(warning: string, result: Measures): boolean {
  const stage = settingsOf(result).train[Number(/^(?:In s|S)tage (\d+)/.exec(warning)?.[1]) - 1];
  return stage && EXPECTED.some(([pattern, holds]) => pattern.test(warning) && holds(stage, result));
}

/** @param noted - What the result's trials noted. */
export function resultWarnings(noted: Iterable<string>, result: Measures): string[] {
  const warnings = [...noted].filter((warning) => !isExpected(warning, result));
  if (result.metrics.accuracy.mean >= SATURATED)
    warnings.push(
      'Accuracy is saturated, above 99%, so differences say little. Try harder problems or a smaller budget.',
    );
  const distinct = result.metrics.distinctTestProblems?.mean;
  if (distinct)
    warnings.push(
      `The test repeats only ${Math.round(distinct)} distinct problems, and the interval of its accuracy counts those. Test on harder problems, of which there are more.`,
    );
  return warnings;
}
