// Joins an objective to the options that every policy-gradient rule has.
import type { Part } from '@reasonlab/core';
import type { Objective, TokenBatch } from '@reasonlab/core/internal';
import { z } from 'zod';
import { type Method, withMethod } from './method.js';
import {
  type AdvantageOptions,
  advantageOptions,
  advantagesOf,
  rewardMetrics,
} from './objectives/advantages.js';
import {
  type LossOptions,
  type LossSettings,
  lossOptions,
  type Signal,
  surrogate,
} from './objectives/surrogate.js';
import {
  type OptimizerOptions,
  optimize,
  optimizerOptions,
  type PolicyGradientState,
  startState,
} from './simulated/optimize.js';
import type { LearningRule, Requirements } from './simulated/rule.js';

/** The options of the policy gradient that do not concern how advantages are computed. */
export interface UpdateOptions extends LossOptions, OptimizerOptions {
  /** Drop groups of equal rewards, and draw more until the batch is full. */
  readonly dynamicSampling?: boolean;
}

/** The independent options of the policy gradient. */
export interface PolicyGradientOptions extends AdvantageOptions, UpdateOptions {}

/** A policy-gradient rule as a part. Every option can still be set. */
export type PolicyGradientRule = Part<LearningRule<PolicyGradientState>, PolicyGradientOptions>;

/** {@link PolicyGradientOptions} with their defaults filled in. */
export interface PolicyGradientSettings
  extends Required<Omit<PolicyGradientOptions, 'klBiasCorrection'>>,
    Pick<PolicyGradientOptions, 'klBiasCorrection'> {}

export const updateOptions = {
  ...lossOptions,
  ...optimizerOptions,
  dynamicSampling: z
    .boolean()
    .default(false)
    .describe('Drop groups of equal rewards and draw more until the batch is full.'),
};

export const policyGradientOptions = { ...advantageOptions, ...updateOptions };

/** The rule that descends the clipped loss, with the advantages that `signalOf` finds in a batch. */
export function surrogateRule(
  requires: Requirements,
  learnsFrom: Method['learnsFrom'],
  options: LossSettings & Required<OptimizerOptions>,
  signalOf: (batch: TokenBatch) => Signal,
): LearningRule<PolicyGradientState> {
  const objective: Objective = {
    updates: options.updates,
    prepare(batch) {
      const signal = signalOf(batch);
      return (logProbs) => surrogate(batch, signal, logProbs, options);
    },
  };
  const step: LearningRule<PolicyGradientState>['update'] = (model, batch, state) =>
    optimize(model, batch, state, objective, options);
  return withMethod(
    { objective, learnsFrom, step },
    {
      requires,
      init: startState,
      update(model, batch, state) {
        const update = step(model, batch, state);
        if (learnsFrom !== 'rewards' || !update.metrics) return update;
        const { traces, rewards = traces.reward } = batch;
        return { ...update, metrics: { ...update.metrics, ...rewardMetrics(rewards, traces.problem) } };
      },
    },
  );
}

/** The one policy gradient on rewards, of which GRPO and its relatives are presets. */
export function policyGradient(
  options: PolicyGradientSettings,
  tokenLoss?: Signal['tokenLoss'],
): LearningRule<PolicyGradientState> {
  const { baseline, scaling, dynamicSampling } = options;
  const groups = baseline !== 'none' || scaling === 'group' || dynamicSampling;
  return surrogateRule({ onPolicy: true, groups, dynamicSampling }, 'rewards', options, (batch) => ({
    advantages: advantagesOf(batch.rewards, batch.problem, options),
    tokenLoss,
  }));
}
