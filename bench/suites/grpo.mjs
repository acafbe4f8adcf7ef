import { planExperiment, runExperiment } from '@reasonlab/experiment';
import { printTable, pythonPeer, time } from '../measure.mjs';

const SEEDS = 20;
const stage = { rule: 'grpo', from: 'student', problems: { count: 32 }, samples: 8, rounds: 200 };
const plan = await planExperiment({
  seeds: SEEDS,
  realism: 'ideal',
  train: [stage],
  evaluate: { passAt: [] },
});
const peer = pythonPeer('grpo.py', ['numpy']);
const [ours, theirs] = [[], []];
for (let turn = 0; turn < 5; turn++) {
  ours.push((await time(() => runExperiment(plan), 3)) / SEEDS);
  theirs.push(peer());
}
const [ms, peerMs] = [Math.min(...ours), Math.min(...theirs.map((result) => result.ms))];
const { accuracy } = (await runExperiment(plan)).results[0].metrics;
printTable(
  ['Run by', 'Rollouts a second', 'Times as long', 'Accuracy reached'],
  [
    ['reasonlab, through the experiment runner', 51_200_000 / ms, 1, accuracy.mean],
    ['Vectorised NumPy', 51_200_000 / peerMs, peerMs / ms, theirs[0].accuracy],
  ],
);
