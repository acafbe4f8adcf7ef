import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { loadExperiment } from './index.js';
import { createPartLoader } from './load-part.js';

function scratch() {
  const folder = fs.mkdtempSync(join(tmpdir(), 'reasonlab-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  return { path, write: (name, text) => fs.writeFileSync(path(name), text) };
}

const reward = (declaration) =>
  `${declaration}\nexport default { name: 'r', create: () => ({ score: ({ correct }) => correct }) };`;

it('a change to a declared file, or under a declared folder, makes another experiment', async () => {
  const { path, write } = scratch();
  fs.mkdirSync(path('parts/lists'), { recursive: true });
  write('parts/r.ts', reward("export const dataFiles = ['./bonus.txt', './lists'];"));
  write(
    'x.yaml',
    'train: [{ rule: grpo, from: student, problems: { count: 4 }, samples: 4, reward: [./parts/r.ts] }]',
  );
  const fingerprints = [];
  for (const [name, text] of [
    ['bonus.txt', '1'],
    ['bonus.txt', '2'],
    ['lists/a', '1'],
    ['unread', '1'],
  ]) {
    write(`parts/${name}`, text);
    fingerprints.push((await loadExperiment(path('x.yaml'))).fingerprint);
  }
  expect(fingerprints.map((one) => fingerprints.indexOf(one))).toEqual([0, 1, 2, 2]);
  const loader = createPartLoader(path('.'));
  await loader.load('./parts/r.ts');
  expect(
    loader.files.get('./parts/r.ts').map((file) => file.split('parts')[1].replaceAll('\\', '/')),
  ).toEqual(['/r.ts', '/bonus.txt', '/lists/a']);
});

it("a part that declares nothing has its source's hash", async () => {
  const { path, write } = scratch();
  write('r.ts', reward(''));
  const loader = createPartLoader(path('.'));
  await loader.load('./r.ts');
  expect(loader.hashes.get('./r.ts')).toBe(createHash('sha256').update(reward('')).digest('hex'));
});

it.each([
  ["['./gone.txt']", 'cannot find "./gone.txt"'],
  ["'./one.txt'", 'must list the paths'],
])('refuses the declaration %s', async (value, message) => {
  const { path, write } = scratch();
  write('r.ts', reward(`export const dataFiles = ${value};`));
  await expect(createPartLoader(path('.')).load('./r.ts')).rejects.toThrow(message);
});
