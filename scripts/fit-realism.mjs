// Usage: node scripts/fit-realism.mjs [--record]
// Prints the values for MEASURED_REALISM that bring the simulator closest to the network on the recipes in
// examples/simulator-check/fitted-*.yaml: least squares on accuracy, one option at a time, from the present values.
// --record first trains the network on every recipe, held-out ones too, and writes its accuracies to network.json there.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { planExperiment, runExperiment } from '../packages/experiment/dist/index.js';
import { defaultFolder, loadExperiment, runInFolder } from '../packages/experiment/dist/node/index.js';
import { MEASURED_REALISM } from '../packages/world/dist/internal.js';
import { ROOT } from './shell.mjs';

const FITTED = ['fitted-1', 'fitted-2', 'fitted-3'];
const HELD_OUT = ['held-out', 'held-out-random'];
const inFolder = (name) => join(ROOT, 'examples/simulator-check', name);

/** Per option, its lowest and highest value. */
const RANGES = {
  repeatDiscount: [0, 0.8],
  reach: [2, 34],
  terseness: [0.2, 1],
  overfitting: [0, 0.064],
  confusion: [0, 0.8],
  diminishingReturns: [0, 0.8],
  'forgetting.longer': [0, 0.96],
  'forgetting.shorter': [0, 0.32],
  'forgetting.operations': [0, 0.32],
  pace: [0.2, 1],
  gradientNoise: [0, 0.8],
};

if (process.argv.includes('--record')) {
  const record = {};
  for (const set of [...FITTED, ...HELD_OUT]) {
    const plan = await loadExperiment(inFolder(`${set}.yaml`), [{ path: 'network', value: 'base' }]);
    const { results } = (await runInFolder(plan, join(ROOT, defaultFolder(plan)))).results;
    record[set] = Object.fromEntries(
      results.map(({ arm, metrics }) => [arm, Number(metrics.accuracy.mean.toFixed(4))]),
    );
  }
  writeFileSync(inFolder('network.json'), `${JSON.stringify(record, null, 2)}\n`);
}

const network = JSON.parse(readFileSync(inFolder('network.json'), 'utf8'));

async function errorAt(values) {
  const overrides = [
    { path: 'seeds', value: 1 },
    { path: 'evaluate', value: { passAt: [], history: 0 } },
    { path: 'realism', value: 'ideal' },
    ...Object.entries(values).map(([path, value]) => ({ path: `realism.${path}`, value })),
  ];
  const gaps = [];
  for (const set of FITTED) {
    const plan = await planExperiment(readFileSync(inFolder(`${set}.yaml`), 'utf8'), { overrides });
    const { results } = await runExperiment(plan);
    gaps.push(...results.map(({ arm, metrics }) => metrics.accuracy.mean - network[set][arm]));
  }
  return Math.hypot(...gaps) / Math.sqrt(gaps.length);
}

const presentValue = (path) => path.split('.').reduce((map, key) => map[key], MEASURED_REALISM);
let values = Object.fromEntries(Object.keys(RANGES).map((path) => [path, presentValue(path)]));
let error = await errorAt(values);
for (const share of [1 / 8, 1 / 16]) {
  for (let improved = true; improved; ) {
    improved = false;
    for (const [path, [low, high]] of Object.entries(RANGES)) {
      for (const sign of [1, -1]) {
        const value = Number((values[path] + sign * share * (high - low)).toFixed(3));
        const tried = value < low || value > high ? Infinity : await errorAt({ ...values, [path]: value });
        if (tried >= error) continue;
        [values, error, improved] = [{ ...values, [path]: value }, tried, true];
        break;
      }
    }
  }
}
console.log(values, `root mean square error: ${(100 * error).toFixed(1)} points`);
