// The stages on which the network's default optimiser is tried, and the record of how each did.
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const TASKS = ['chains', 'addition', 'path', 'countdown'];

const [DEFAULT_ONLY, WITH_DOUBLE, HALF_AND_DOUBLE] = [[1], [1, 2], [0.5, 1, 2]];

const imitate = (from, count, rounds = 1) => ({ from, problems: { count }, curate: ['correct'], rounds });
const practise = (rule, count, samples, rounds) => ({
  rule,
  from: 'student',
  problems: { count },
  samples,
  rounds,
});

const grpo = (size, factors) => ({
  kind: 'grpo',
  name: `${size[0]} by ${size[1]}, ${size[2]} rounds`,
  train: [practise('grpo', ...size)],
  factors,
});

const OTHER_RULES =
  'dr-grpo dapo gspo cispo dpo pass-at-k reinforce-plus-plus entropy-bonus negative-only'.split(' ');

/** Each cell's last stage is tried at these `factors` of its default rate. `rloo` is left out: under Adam it is `dr-grpo`. */
export function cellsOf(task) {
  const rules = task === 'chains' ? [...OTHER_RULES, 'on-policy-distill'] : OTHER_RULES;
  return [
    ...[100, 500, 4000].map((count) => ({
      kind: 'imitation',
      name: `${count} traces`,
      train: [imitate('strong', count)],
      factors: HALF_AND_DOUBLE,
    })),
    { kind: 'imitation', name: '4 rounds of 250', train: [imitate('strong', 250, 4)], factors: WITH_DOUBLE },
    {
      kind: 'self-training',
      name: '4 rounds of 500',
      train: [imitate('student', 500, 4)],
      factors: WITH_DOUBLE,
    },
    grpo([8, 4, 20], HALF_AND_DOUBLE),
    grpo([8, 4, 80], HALF_AND_DOUBLE),
    grpo([8, 4, 300], WITH_DOUBLE),
    grpo([16, 8, 40], HALF_AND_DOUBLE),
    grpo([32, 8, 100], WITH_DOUBLE),
    grpo([64, 8, 20], WITH_DOUBLE),
    grpo([64, 8, 300], DEFAULT_ONLY),
    {
      kind: 'both',
      name: '500 traces, then 32 by 8, 40 rounds',
      train: [imitate('strong', 500), practise('grpo', 32, 8, 40)],
      factors: WITH_DOUBLE,
    },
    ...rules.map((rule) => ({
      kind: 'other rules',
      name: `${rule}, 8 by 8, 50 rounds`,
      train: [practise(rule, 8, 8, 50)],
      factors: WITH_DOUBLE,
    })),
  ];
}

/** The experiment of one cell. */
export function experimentOf(task, { train }, learningRateFactor) {
  return {
    task,
    network: 'base',
    seeds: 3,
    teachers: { strong: { skill: 0.97, horizon: 12 } },
    train: train.with(-1, { ...train.at(-1), optimizer: { learningRateFactor } }),
    evaluate: { passAt: [], history: 0 },
  };
}

export const recordFile = (task) => fileURLToPath(new URL(`${task}.jsonl`, import.meta.url));

/** Rows of a cell's `name`, the `factor`, the `optimizer` that it gave, and `sampled` and `greedy` accuracy before and after. */
export function recordOf(task) {
  if (!existsSync(recordFile(task))) return [];
  return readFileSync(recordFile(task), 'utf8').trimEnd().split('\n').map(JSON.parse);
}
