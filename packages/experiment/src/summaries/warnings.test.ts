import { describe, expect, it } from 'vitest';
import { planExperiment, runExperiment } from '../index.js';
import { describeHarm } from './harm.js';

const teachers = { strong: { skill: 0.97, horizon: 12 } };
const imitate = { from: 'strong', problems: { count: 100 }, curate: ['correct'] };
const practise = { rule: 'grpo', from: 'student', problems: { count: 8 }, samples: 4, rounds: 5 };
const run = (experiment) => runExperiment({ seeds: 2, realism: {}, teachers, ...experiment });
const warningsOf = async (experiment) => {
  const { warnings, results } = await run(experiment);
  return [...warnings, ...results.flatMap((result) => result.warnings)];
};
const against = (train, arm, more) => ({ train, arms: { a: {}, b: arm }, ...more });
const budgeted = { ...practise, rounds: undefined, budget: { generatedSteps: 3000 } };
const searches = (search) => ({
  evaluate: { count: 10 },
  arms: {
    a: { 'evaluate.search': { use: 'self-consistency', samples: 2, ...search } },
    b: { 'evaluate.search': { use: 'self-consistency', samples: 20, ...search } },
  },
});

describe('a comparison', () => {
  it.each([
    ['an arm skips a stage', against([imitate, practise], { 'train.1.rounds': 0 })],
    ['an arm puts a stage first', against([practise], { train: [imitate, practise] })],
    ['one budget buys unequal updates', against([budgeted], { 'train.0.rule': { use: 'dapo', updates: 1 } })],
    ['as many attempts differ in length', against([imitate], { 'train.0.problems.steps': [5, 12] })],
    ['rules have one learning rate', against([practise], { 'train.0.rule': 'rloo' })],
    [
      'the rates are swept',
      against(
        [practise],
        { 'train.0.rule': 'cispo' },
        { sweep: { 'train.0.optimizer.learningRateFactor': [0.5, 1] } },
      ),
    ],
    ['searches have one cap', searches({ budget: 400 })],
    [
      'the file says what a repeat is worth',
      { train: [{ ...imitate, samples: 4 }], realism: { repeatDiscount: 0 } },
    ],
  ])('has no warning when %s', async (_, experiment) => {
    expect(await warningsOf(experiment)).toEqual([]);
  });

  it.each([
    ['unequal budgets', against([imitate, practise], { 'train.1.rounds': 50 })],
    ['unequal budgets', against([budgeted], { 'train.0.budget.generatedSteps': 9000 })],
    [
      'unequal budgets',
      against([{ ...imitate, rounds: 0 }, practise], { 'train.0.rounds': 5, 'train.1.rounds': 0 }),
    ],
    [
      'updates, from 1 for "a" to 2 for "b"',
      against([imitate], { 'train.0.problems.count': 50, 'train.0.rounds': 2 }),
    ],
    ['The searches had unequal budgets', searches({})],
    [
      '`train.1.optimizer.learningRateFactor`',
      against([imitate, practise], { 'train.1.rule': { use: 'rloo', learningRate: 0.3 } }),
    ],
  ])('is warned of %s: %#', async (words, experiment) => {
    expect(await warningsOf(experiment)).toEqual([expect.stringContaining(words)]);
  });

  it('says in which stage its rules are not tuned', async () => {
    const { findings } = await run(against([imitate, practise], { 'train.1.rule': 'rloo' }));
    expect(findings.join()).toMatch(/not tuned.*`train\.1\.optimizer/);
  });
});

describe('a loss of accuracy', () => {
  const copies = [{ from: 'student', problems: { count: 2000 } }];

  it('is a warning when it is all there is, and a finding beside an arm that gains', async () => {
    const cause = /worse.*Stage 1 imitates the student itself/;
    expect((await run({ train: copies })).warnings).toEqual([expect.stringMatching(cause)]);
    const { findings, warnings } = await run(against(copies, { 'train.0.curate': ['correct'] }));
    expect([findings, warnings]).toEqual([expect.arrayContaining([expect.stringMatching(cause)]), []]);
  });

  /** The warning for a network that a stage took from 18% to nothing. */
  async function collapse(stage, { length = 13, rateFactor = 1 } = {}) {
    const { variants } = await planExperiment({
      teachers: {
        ...teachers,
        terse: { skill: 0.97, horizon: 12, show: 0.5 },
        careless: { skill: 0.6, horizon: 12 },
      },
      train: [stage],
    });
    const means = { initialAccuracy: 0.18, accuracy: 0, initialLength: 13, length };
    const metrics = Object.fromEntries(Object.entries(means).map(([name, mean]) => [name, { mean }]));
    const results = [{ ...variants[0], metrics, stages: [{ history: [] }] }];
    const outline = { variants: [{ rateFactors: [rateFactor] }] };
    return describeHarm({ arms: ['default'], sweep: {}, results }, outline).warnings.join();
  }
  const penalised = { ...practise, reward: ['correct', { use: 'length', weight: -0.01 }] };

  it.each([
    ["divides a group's rewards by their spread", penalised, { length: 1 }],
    ['pays the student to leave steps out', { ...penalised, rule: 'dr-grpo' }, { length: 1 }],
    ['is rewarded by "format" and not by "correct"', { ...practise, reward: 'format' }],
    ['is also rewarded by "random"', { ...practise, reward: ['correct', 'random'] }],
    ['imitates "terse", whose traces leave steps out', { ...imitate, from: 'terse' }],
    ['imitates "careless", slips included', { from: 'careless' }],
    ['trains on other difficulties', { ...imitate, problems: { steps: [1, 3] } }],
  ])('is blamed on its cause, and not on the rate: %s', async (cause, stage, measured) => {
    const warning = await collapse(stage, measured);
    expect(warning).toContain(cause);
    expect(warning).not.toMatch(/learning ?rate/i);
  });

  it('is blamed on the rate only when that was raised', async () => {
    expect(await collapse(penalised, { rateFactor: 40 })).toContain('has 40 times the default learning rate');
    expect(await collapse(practise)).toBe(
      'Training made the student worse: accuracy fell from 18.0% to 0.0%.',
    );
  });
});
