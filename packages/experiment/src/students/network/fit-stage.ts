// A stage on a network: what it may not ask for, and its defaults.
import { type FieldPath, InputError } from '@reasonlab/core';
import { partName } from '@reasonlab/core/internal';
import { type Method, methodOf } from '@reasonlab/learn/internal';
import type { StageSettings } from '../../planning/schema.js';
import type { StageRule } from '../environment.js';
import type { Sampling } from './task-world.js';

type OptimizerSettings = NonNullable<StageSettings['optimizer']>;

/** A stage's settings, with the network's defaults filled in. */
export interface NetworkStageSettings extends Omit<StageSettings, keyof Sampling>, Sampling {
  readonly optimizer: OptimizerSettings &
    Required<
      Pick<
        OptimizerSettings,
        'learningRate' | 'schedule' | 'warmup' | 'betas' | 'weightDecay' | 'maxGradientNorm'
      >
    >;
}

/** Options of the built-in rules that concern a simulated model's seven parameters, and what a network has instead. */
export const SIMULATED_OPTIONS: Readonly<Record<'imitation' | 'gradient', Readonly<Record<string, string>>>> =
  {
    imitation: {
      rate: "use the stage's `optimizer.learningRate`",
      kappa: "use the stage's `optimizer.learningRate`",
      horizonKappa: 'a network has no parameter for its horizon',
    },
    gradient: {
      learningRate: "use the stage's `optimizer.learningRate`",
      horizonLearningRate: 'a network has no parameter for its horizon',
      optimizer: 'a network is trained by AdamW',
    },
  };

const ADAMW = { warmup: 0, betas: [0.9, 0.999] as [number, number], weightDecay: 0, maxGradientNorm: 1 };

const USUAL_RATE = 0.0003;
/** A new optimiser's first steps disturb a network. With fewer traces than this, a stage ends before it recovers. */
const ENOUGH_TRACES = 500;

function imitationRate({ from, problems, samples, rounds = 1, budget, until }: StageSettings): number {
  // A teacher's traces are worth larger steps than the student's own, which mostly repeat what it knows.
  const rate = from === 'student' ? 0.0005 : 0.002;
  const share = budget || until || rounds > 1 ? 1 : Math.min(1, (problems.count * samples) / ENOUGH_TRACES);
  return Math.max(USUAL_RATE, rate * share * share);
}

function defaultsFor({ learnsFrom, objective }: Method, stage: StageSettings) {
  const { curate, rule } = stage;
  if (learnsFrom === 'traces') {
    const learningRate = imitationRate(stage);
    const shuffle = !curate.some((spec) => partName(spec) === 'curriculum');
    return { learningRate, schedule: 'linear' as const, epochs: 2, batch: 32, shuffle, ...ADAMW };
  }
  // With nothing but failures to push down, larger steps soon push the network off its task's form.
  const learningRate = partName(rule) === 'negative-only' ? 0.00005 : USUAL_RATE;
  return {
    learningRate: learningRate / Math.sqrt(objective.updates),
    schedule: 'constant' as const,
    ...ADAMW,
  };
}

/** @param maxTokens - The default limit on a completion. */
export function fitToNetwork(stage: StageRule, maxTokens: number, field: FieldPath): StageRule {
  const { rule, settings } = stage;
  const refuse = (path: FieldPath, reason: string): never => {
    throw new InputError(reason, { field: [...field, ...path] });
  };
  const method =
    methodOf(rule.product) ??
    refuse(
      ['rule'],
      `"${rule.name}" cannot train a network: a rule from defineRule moves a simulated model's parameters. Write it with defineAdvantage or defineTokenLoss`,
    );
  const imitates = method.learnsFrom === 'traces';
  const meaningless = SIMULATED_OPTIONS[imitates ? 'imitation' : 'gradient'];
  const written = typeof settings.rule === 'string' ? {} : settings.rule;
  for (const [option, instead] of Object.entries(meaningless)) {
    const isAdam = option === 'optimizer' && rule.spec.optimizer === 'adam';
    if (option in written && !isAdam)
      refuse(['rule', option], `"${option}" means nothing for a network: ${instead}`);
  }
  const { learningRateFactor = 1, ...given } = settings.optimizer ?? {};
  if (!imitates) {
    for (const option of ['epochs', 'batch', 'shuffle']) {
      if (option in given)
        refuse(
          ['optimizer', option],
          `"${option}" is for imitation. "${rule.name}" takes each step on the whole batch, as often as its option \`updates\` says`,
        );
    }
    if (settings.temperature === 0)
      refuse(['temperature'], `"${rule.name}" learns from samples, so it needs a temperature above 0`);
    if (
      settings.budget &&
      settings.rounds === undefined &&
      ((given.schedule ?? 'constant') !== 'constant' || given.warmup)
    )
      refuse(['optimizer'], 'a schedule or warm-up needs to know the number of `rounds`');
  }
  const defined = Object.entries(given).filter(([, value]) => value !== undefined);
  const optimizer = { ...defaultsFor(method, settings), ...Object.fromEntries(defined) };
  const options = Object.entries(rule.spec).filter(([option]) => !(option in meaningless));
  return {
    ...stage,
    rule: { ...rule, spec: { use: rule.name, ...Object.fromEntries(options) } },
    settings: {
      ...settings,
      temperature: settings.temperature ?? 1,
      maxTokens: settings.maxTokens ?? maxTokens,
      optimizer: { ...optimizer, learningRate: optimizer.learningRate * learningRateFactor },
    },
    rateFactor: (optimizer.learningRate * learningRateFactor) / defaultsFor(method, settings).learningRate,
  };
}
