// The simulator beside a built checkout of a release, so that a redesign is seen not to slow it.
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { here, printTable } from '../measure.mjs';

const TURNS = 7;
const teachers = { teacher: { skill: 0.97, horizon: 12 } };
const distil = { from: 'teacher', problems: { count: 2000, steps: [4, 12] } };
const grpo = { rule: 'grpo', from: 'student', problems: { count: 32 }, samples: 8, rounds: 200 };

/** The least CPU milliseconds that `action` takes in a few tries. */
async function best(action, tries = 5) {
  let least = Infinity;
  for (let i = 0; i < tries; i++) {
    const start = process.cpuUsage();
    await action();
    const { user, system } = process.cpuUsage(start);
    least = Math.min(least, (user + system) / 1000);
  }
  return least;
}

async function measure(checkout) {
  const load = (entry) => import(pathToFileURL(resolve(checkout, 'packages', entry)));
  const tour = resolve(checkout, 'apps/cli/studies/tour.yaml');
  const start = await best(async () => (await load('experiment/dist/node/index.js')).loadExperiment(tour), 1);
  const [{ runExperiment }, { createRandom }, { distill }, world] = await Promise.all(
    ['experiment', 'core', 'learn', 'world'].map((name) => load(`${name}/dist/index.js`)),
  );
  const [student, teacher] = [world.createModel(), world.createModel(teachers.teacher)];
  const [rule, training] = [distill.create(), world.createDistribution({ steps: [4, 12] })];
  function kernels() {
    for (let seed = 0; seed < 200; seed++) {
      const random = createRandom(seed);
      const traces = world.sampleTraces(
        teacher,
        world.drawProblems(2000, random.fork(0), training),
        random.fork(1),
      );
      world.accuracyOn(
        rule.update(student, { traces, random }, null).model,
        world.drawProblems(3000, random.fork(2)),
      );
    }
  }
  return {
    'Loading and planning the tour': start,
    '200 distillations, by the kernels': await best(kernels),
    '200 seeds of distillation, through the runner': await best(() =>
      runExperiment({ seeds: 200, realism: {}, teachers, train: [distil], evaluate: { count: 3000 } }),
    ),
    '10 seeds of GRPO, through the runner': await best(() =>
      runExperiment({ seeds: 10, realism: {}, train: [grpo], evaluate: { passAt: [] } }),
    ),
  };
}

if (process.argv[2]) {
  console.log(JSON.stringify(await measure(process.argv[2])));
} else if (process.env.REASONLAB_RELEASE) {
  const checkouts = [process.env.REASONLAB_RELEASE, here('..')];
  const turns = Array.from({ length: TURNS }, () =>
    checkouts.map((checkout) =>
      JSON.parse(execFileSync(process.execPath, [here('suites/release.mjs'), checkout])),
    ),
  );
  const rows = Object.keys(turns[0][0]).map((name) => {
    const [before, now] = [0, 1].map((side) => Math.min(...turns.map((turn) => turn[side][name])));
    return [name, before, now, now / before];
  });
  printTable(['CPU ms', 'The release', 'This checkout', 'Times as long'], rows);
} else {
  console.log('Set REASONLAB_RELEASE to a built checkout of a release to compare with it.');
}
