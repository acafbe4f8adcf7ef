import { describe, expect, it } from 'vitest';
import { runExperiment } from '../index.js';

const teachers = { strong: { skill: 0.97, horizon: 12 } };
const RL = { rule: 'grpo', from: 'student', problems: { count: 32 }, samples: 8 };
const train = async (...stages) =>
  (await runExperiment({ seeds: 3, realism: 'ideal', teachers, train: stages })).results[0];
const average = (result, name) => {
  const values = result.stages[0].history.flatMap(({ metrics }) => metrics[name]?.mean ?? []);
  return values.reduce((sum, value) => sum + value, 0) / values.length;
};

describe('rules with their defaults', () => {
  it.each([
    ['grpo', 0.9],
    ['dr-grpo', 0.85],
    ['dapo', 0.85],
    ['gspo', 0.85],
    ['rloo', 0.85],
  ])('%s reaches %d', async (rule, target) => {
    expect((await train({ ...RL, rule, rounds: 200 })).metrics.accuracy.mean).toBeGreaterThan(target);
  });

  it('on-policy-distill approaches its teacher', async () => {
    const { metrics, skill } = await train({ ...RL, rule: 'on-policy-distill', rounds: 300 });
    expect(metrics.accuracy.mean).toBeCloseTo(0.8267, 1);
    expect(skill.square.after.mean).toBeCloseTo(0.97, 2);
  });

  it('clip only with several updates per batch, and then differ', async () => {
    expect(average(await train({ ...RL, rounds: 20 }), 'clip_ratio')).toBe(0);
    const names = ['grpo', 'dr-grpo', 'dapo', 'gspo', 'rloo'];
    const results = await Promise.all(
      names.map((use) => train({ ...RL, rule: { use, updates: 8 }, rounds: 20 })),
    );
    for (const result of results) expect(average(result, 'clip_ratio')).toBeGreaterThan(0);
    // dr-grpo and rloo differ only by a constant factor, which Adam removes.
    expect(new Set(results.slice(0, 4).map(({ metrics }) => metrics.accuracy.mean.toFixed(3))).size).toBe(4);
  });

  it('are held near the start by a KL penalty', async () => {
    const [free, held] = await Promise.all(
      [0, 2].map((beta) => train({ ...RL, rule: { use: 'grpo', beta }, rounds: 60 })),
    );
    expect(average(held, 'kl')).toBeLessThan(average(free, 'kl') / 3);
  });
});

it.each([
  [{ ...RL, samples: 1 }, /train.0.samples: "grpo" compares attempts/],
  [{ ...RL, from: 'strong' }, /train.0.from: "grpo" is on-policy/],
  [{ ...RL, rule: { use: 'on-policy-distill', teacher: 'strnog' } }, /did you mean "strong"/],
  [{ ...RL, rule: './mine.mjs' }, /unknown rule/],
  [{ ...RL, budget: {} }, /needs at least one of/],
])('refuses %j', (stage, message) => expect(train(stage)).rejects.toThrow(message));

describe('budgets', () => {
  it.each([
    ['generatedSteps', 10_000, 96],
    ['generatedTraces', 1001, 8],
    ['keptTraces', 1001, 8],
  ])('end a stage at its %s', async (name, limit, slack) => {
    for (const rule of ['grpo', 'dapo']) {
      const { metrics } = await train({ ...RL, rule, budget: { [name]: limit } });
      expect(limit - metrics[name].mean).toBeGreaterThanOrEqual(0);
      expect(limit - metrics[name].mean).toBeLessThan(slack);
    }
  });

  it('fill one update until enough are kept, and count what was discarded', async () => {
    const { metrics, warnings, stages } = await train({
      from: 'student',
      curate: ['correct'],
      until: { keptTraces: 500 },
    });
    expect([metrics.keptTraces.mean, metrics.generatedTraces.mean, metrics.updates.mean, warnings]).toEqual([
      500,
      3000,
      1,
      [],
    ]);
    expect(stages[0].history[1].metrics.generatedTraces.mean).toBe(3000);
  });

  it('say when the cap is hit', async () => {
    const result = await train({
      from: 'student',
      curate: ['correct'],
      until: { keptTraces: 500, maxDraws: 2 },
    });
    expect([result.metrics.generatedTraces.mean, result.warnings.join()]).toEqual([
      2000,
      expect.stringContaining('cap of 2 draws'),
    ]);
  });

  it('give dapo full batches, and still report the groups with no signal', async () => {
    const result = await train({
      ...RL,
      rule: { use: 'dapo', learningRate: 0, horizonLearningRate: 0 },
      rounds: 30,
    });
    expect(result.metrics.keptTraces.mean).toBe(30 * 256);
    expect(result.metrics.generatedTraces.mean).toBeGreaterThan(2 * 30 * 256);
    expect(average(result, 'frac_reward_zero_std')).toBeCloseTo(0.49, 1);
  });
});

it('chains stages, each with its own history', async () => {
  const { stages } = await train({ from: 'strong' }, { ...RL, rounds: 5 });
  expect(stages.map(({ history }) => history.length)).toEqual([2, 6]);
  expect(stages[1].history[0].metrics.accuracy).toEqual(stages[0].history[1].metrics.accuracy);
});

it('warns when curation leaves a group rule no signal', async () => {
  expect((await train({ ...RL, curate: ['correct'] })).warnings.join()).toContain('no signal');
});

it('ends a learning curve at the final result, though seeds differ in rounds', async () => {
  const { stages, metrics } = await train({
    ...RL,
    rule: 'dapo',
    problems: { count: 4 },
    budget: { generatedSteps: 20_000 },
  });
  const steps = stages[0].history.map((round) => round.metrics.generatedSteps.mean);
  expect(steps).toEqual(steps.toSorted((a, b) => a - b));
  expect(stages[0].history.at(-1).metrics.accuracy).toEqual(metrics.accuracy);
});

it('ends a stage that uses none of its budget, and skips one of no rounds', async () => {
  const idle = await train({
    from: 'strong',
    problems: { count: 5 },
    curate: ['majority'],
    budget: { keptTraces: 100 },
  });
  expect([idle.metrics.generatedTraces.mean, idle.warnings.join()]).toEqual([
    250,
    expect.stringContaining('none of its budget'),
  ]);
  expect((await train({ from: 'strong', rounds: 0 })).metrics.generatedTraces.mean).toBe(0);
});

it("charges for a teacher's judging", async () => {
  const { metrics } = await train({ ...RL, rule: 'on-policy-distill' });
  expect(metrics.spend.mean).toBe(2 * metrics.generatedSteps.mean);
});

it('can be stopped by a timer', async () => {
  await expect(
    runExperiment({ seeds: 100_000, train: [RL] }, { signal: AbortSignal.timeout(10) }),
  ).rejects.toThrow('timeout');
});
