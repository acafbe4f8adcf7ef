import type { Result, StageSummary } from '@reasonlab/core';
import { isRecord } from '@reasonlab/core/internal';

/** A stage's entry in the result's `train`. */
export function stageSettings(
  { settings: { train } }: Result,
  index: number,
): Readonly<Record<string, unknown>> {
  const stage: unknown = Array.isArray(train) && train[index];
  return isRecord(stage) ? stage : {};
}

/** The stages with their places from 0, but for those that `rounds: 0` skips. */
export const stagesRun = (result: Result): (StageSummary & { index: number })[] =>
  result.stages.flatMap((stage, index) =>
    stageSettings(result, index).rounds === 0 ? [] : { ...stage, index },
  );
