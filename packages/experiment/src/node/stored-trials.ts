import { withoutAbsolutePaths } from '@reasonlab/core/internal';
import type { RecordLog } from '@reasonlab/core/internal/node';
import { baselineOf } from '../students/simulated/evaluate.js';
import type { Outline } from '../summaries/outline.js';
import { tuningTrials } from '../summaries/tuning.js';
import type { Trial, TrialAddress } from '../trial/trial.js';
import { type Manifest, trialKey } from './experiment-folder.js';

/** Variants take turns, so that a faulty one shows at once; but in blocks, so that a worker need not hold them all. */
const BLOCK = 100;

/** The trials that choose tuned values. */
export function* tuningAddresses({ variants }: Outline): Generator<TrialAddress> {
  for (const [variant, { tuning }] of variants.entries()) yield* tuningTrials(variant, tuning);
}

/** The trials that are reported, each at its variant's entry of `candidates`. */
export function* reportedAddresses(
  { seeds, variants }: Outline,
  candidates: readonly number[] = [],
): Generator<TrialAddress> {
  for (let first = 0; first < variants.length; first += BLOCK) {
    for (let repeat = 0; repeat < seeds; repeat++) {
      for (let variant = first; variant < Math.min(first + BLOCK, variants.length); variant++)
        yield { variant, candidate: candidates[variant] ?? 0, repeat, tuning: false };
    }
  }
}

export const isStored = (logs: readonly RecordLog<Trial>[], address: TrialAddress): boolean =>
  logs.some((log) => log.has(trialKey(address)));

/** An early folder's trials call a part by its whole path, in curves such as `reward/NAME`, in funnels and in warnings. */
function withoutPaths(trial: Trial): Trial {
  const shown = (curve: string): string => curve.replace(/(?<=^\w+\/).+/, withoutAbsolutePaths<string>);
  const stages = trial.stages.map((stage) => ({
    ...stage,
    funnel: withoutAbsolutePaths(stage.funnel),
    history: Object.fromEntries(Object.entries(stage.history).map(([name, values]) => [shown(name), values])),
  }));
  return { ...trial, stages, warnings: withoutAbsolutePaths(trial.warnings) };
}

/** Reads a stored trial. Format 1 allows a first trial without `before`, which then follows from the settings. */
export function readTrial(
  outline: Manifest,
  logs: readonly RecordLog<Trial>[],
  address: TrialAddress,
): Trial {
  const key = trialKey(address);
  const stored = logs.find((log) => log.has(key))?.get(key) as Trial;
  const trial = outline.source === undefined || outline.migratedFrom ? withoutPaths(stored) : stored;
  if (trial.before || address.repeat > 0 || address.tuning) return trial;
  return { ...trial, before: baselineOf(outline.variants[address.variant].settings) };
}
