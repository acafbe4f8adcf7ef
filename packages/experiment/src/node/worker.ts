// The entry of a worker thread. Closures cannot cross threads, so a worker builds each variant's parts itself.
import { isInputError, RunError } from '@reasonlab/core';
import { messageOf } from '@reasonlab/core/internal';
import { DEFAULTS } from '../planning/defaults.js';
import { createPartBuilder } from '../planning/parts.js';
import { type PreparedVariant, prepareVariant } from '../planning/prepare-variant.js';
import { type TrialAddress, TrialRun } from '../trial/trial.js';
import { createFileLoaders, type FileLoaders } from './file-loaders.js';
import type { LoadedPlan } from './load-experiment.js';
import { type LongTrial, runLongTrial } from './long-trials.js';

export interface Job {
  readonly seed: number;
  readonly sources: LoadedPlan['sources'];
  /** Each with its settings, as they were written. */
  readonly trials: readonly {
    readonly address: TrialAddress;
    readonly written: PreparedVariant['written'];
    readonly identity?: string;
    readonly long?: LongTrial;
  }[];
}

/** The trials that were done, as JSON, and why the rest were not. An error's class would not survive the crossing. */
export interface JobResult {
  readonly trials: readonly string[];
  readonly milliseconds: number;
  readonly failure?: { readonly message: string; readonly isInput: boolean };
}

// Standard output is for results, so what a third-party part logs goes to standard error.
globalThis.console = new console.Console(process.stderr);

const MOST_KEPT = 500;
const kept = new Map<string, PreparedVariant>();
let loaders: FileLoaders | undefined;

async function prepare(
  { address, written, identity }: Job['trials'][number],
  sources: Job['sources'],
): Promise<PreparedVariant> {
  const key = `${address.variant}/${address.candidate}`;
  const known = kept.get(key);
  if (known) return known;
  loaders ??= createFileLoaders(sources.folder);
  // The plan has already given its warnings.
  const prepared = await prepareVariant(written, {
    ...loaders,
    build: createPartBuilder(loaders.loadPart),
    defaults: DEFAULTS,
    warn() {},
  });
  const changed = loaders.hashes().find(([name, hash]) => sources.hashes.get(name) !== hash);
  if (changed) throw new RunError(`${changed[0]} changed while the experiment was running`);
  if (prepared.environment.identity !== identity)
    throw new RunError('a network changed while the experiment was running');
  if (kept.size >= MOST_KEPT) kept.clear();
  kept.set(key, prepared);
  return prepared;
}

export default async function work(job: Job): Promise<JobResult> {
  const trials: string[] = [];
  const started = performance.now();
  try {
    for (const trial of job.trials) {
      const [variant, { address, long }] = [await prepare(trial, job.sources), trial];
      const outcome = long
        ? runLongTrial(variant, job.seed, address, long)
        : new TrialRun(variant, job.seed, address).run();
      trials.push(JSON.stringify(await outcome));
    }
    return { trials, milliseconds: performance.now() - started };
  } catch (error) {
    return { trials, milliseconds: 0, failure: { message: messageOf(error), isInput: isInputError(error) } };
  }
}
