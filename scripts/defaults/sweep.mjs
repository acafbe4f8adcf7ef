// Usage: node scripts/defaults/sweep.mjs [TASK...]
// Trains each cell of grid.mjs at and around the default learning rate, and records it in TASK.jsonl. A cell whose
// optimiser is already on record is not trained again, so after a change to what a network computes, delete the records.
import { writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { planExperiment, runExperiment } from '../../packages/experiment/dist/index.js';
import { cellsOf, experimentOf, recordFile, recordOf, TASKS } from './grid.mjs';

async function measure(plan) {
  const [{ metrics }] = (await runExperiment(plan)).results;
  const points = (...names) => names.map((name) => Number((100 * metrics[name].mean).toFixed(1)));
  return {
    sampled: points('initialAccuracy', 'accuracy'),
    greedy: points('initialGreedyAccuracy', 'greedyAccuracy'),
  };
}

for (const task of process.argv.length > 2 ? process.argv.slice(2) : TASKS) {
  const [known, rows] = [recordOf(task), []];
  const write = (all) =>
    writeFileSync(recordFile(task), all.map((row) => `${JSON.stringify(row)}\n`).join(''));
  for (const { kind, name, factors, train } of cellsOf(task)) {
    for (const factor of factors) {
      const plan = await planExperiment(experimentOf(task, { train }, factor));
      const { optimizer } = plan.variants[0].settings.train.at(-1);
      const old = known.find((row) => row.name === name && isDeepStrictEqual(row.optimizer, optimizer));
      const { sampled, greedy } = old ?? (await measure(plan));
      rows.push({ kind, name, factor, sampled, greedy, optimizer });
      write([...rows, ...known]);
      console.log(
        `${task}, ${kind}, ${name}, x${factor}: sampled ${sampled.join(' to ')}, greedy ${greedy.join(' to ')}`,
      );
    }
  }
  write(rows);
}
