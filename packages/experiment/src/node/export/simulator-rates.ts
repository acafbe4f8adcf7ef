// A learning rate that was chosen for the simulated student's seven parameters would ruin a network.
import { isRecord } from '@reasonlab/core/internal';
import { isOverridden, type Override } from '../../planning/overrides.js';
import type { Variant } from '../../planning/plan.js';

/** A variant's settings as they were written, less some rates. */
interface WithoutRates {
  readonly written: Record<string, unknown>;
  /** The dotted paths of what was taken out. */
  readonly dropped: readonly string[];
}

/** Takes out each stage's rate, and a factor on it that was to be tuned, unless the caller set them for this export. */
export function withoutSimulatorRates(
  { prepared: [{ written }], tuning }: Variant,
  overrides: readonly Override[],
): WithoutRates {
  const tuned = Object.keys(tuning?.candidates[0].values ?? {});
  const dropped: string[] = [];
  const stages: unknown[] = Array.isArray(written.train) ? written.train : [];
  const train = stages.map((stage, index) => {
    if (!isRecord(stage) || !isRecord(stage.optimizer)) return stage;
    const kept = Object.entries(stage.optimizer).filter(([key]) => {
      const path = `train.${index}.optimizer.${key}`;
      const isRate = key === 'learningRate' || (key === 'learningRateFactor' && tuned.includes(path));
      if (!isRate || isOverridden(path, overrides)) return true;
      dropped.push(path);
      return false;
    });
    return { ...stage, optimizer: Object.fromEntries(kept) };
  });
  return { written: { ...written, train }, dropped };
}
