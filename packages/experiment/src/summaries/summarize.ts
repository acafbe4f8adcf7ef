import type { Result, Results } from '@reasonlab/core';
import { createComparer } from '../statistics/comparisons.js';
import { rankResults } from '../statistics/standings.js';
import type { Trial } from '../trial/trial.js';
import { describeFairness } from './fairness.js';
import { describeFindings, describeMethod } from './findings.js';
import { describeHarm } from './harm.js';
import type { Outline } from './outline.js';
import { createResultSummary } from './result.js';
import { type Choice, chooseCandidate, type TrialSource } from './tuning.js';

/** Folds trials into results. The order is fixed, so the bits do not depend on where the trials came from. */
export async function summarize(outline: Outline, trialAt: TrialSource): Promise<Results> {
  const { name, question, published, seed, seeds, arms, sweep, variants } = outline;
  const points = variants.length / arms.length;
  const results = new Array<Result>(variants.length);
  for (let point = 0; point < points; point++) {
    const rivals = arms.map((_, arm) => arm * points + point);
    const choices: Choice[] = [];
    for (const variant of rivals)
      choices.push(await chooseCandidate(variant, variants[variant].tuning, trialAt));
    const summaries = rivals.map((variant, arm) => createResultSummary(variants[variant], choices[arm]));
    for (let repeat = 0; repeat < seeds; repeat++) {
      let baseline: Trial['metrics'] | undefined;
      for (const [arm, summary] of summaries.entries()) {
        const trial = await trialAt({
          variant: rivals[arm],
          candidate: choices[arm].candidate,
          repeat,
          tuning: false,
        });
        summary.add(trial, baseline);
        baseline ??= trial.metrics;
      }
    }
    for (const [arm, summary] of summaries.entries()) results[rivals[arm]] = summary.finish();
  }
  const header = { formatVersion: 1 as const, name, question, published, seed, seeds, arms, sweep };
  const compare = createComparer({ arms, results });
  const ranked = rankResults({ arms, results }, compare);
  const measured = { ...header, ...ranked, results };
  const [harm, fairness] = [describeHarm(measured, outline), describeFairness(measured)];
  return {
    ...header,
    findings: [
      ...describeFindings(measured, compare),
      ...harm.findings,
      ...fairness.findings,
      ...describeMethod(measured),
    ],
    warnings: [...(outline.warnings ?? []), ...harm.warnings, ...fairness.warnings],
    ...ranked,
    results,
  };
}
