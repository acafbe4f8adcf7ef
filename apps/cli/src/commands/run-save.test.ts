import * as fs from 'node:fs';
import { loadExperiment, runInFolder } from '@reasonlab/experiment/node';
import { expect, it } from 'vitest';
import { workspace } from '../cli.fixture.js';

it("saves a network again, but never onto the run's input, another experiment's or an edited one", async () => {
  const { path, write } = workspace();
  async function run(name, text, save) {
    write(`${name}.yaml`, `${text}\nseeds: 1\nevaluate: { count: 12, passAt: [] }`);
    return runInFolder(await loadExperiment(path(`${name}.yaml`)), path(name), {
      workers: 1,
      save: save && path(save),
    });
  }
  const [first, other] = [8, 16].map(
    (count) => `network: base\ntrain: [{ from: solver, problems: { count: ${count}, steps: 1 } }]`,
  );
  await run('first', first, 'net');
  const contents = () =>
    fs.readdirSync(path('net')).map((name) => fs.readFileSync(path(`net/${name}`), 'base64'));
  const saved = contents();
  expect(saved).toHaveLength(5);

  fs.symlinkSync(path('net'), path('alias'));
  await expect(run('student', 'network: ./net', 'alias')).rejects.toThrow('that this experiment reads');
  const taught =
    'network: base\nteachers: { t: { network: ./net } }\ntrain: [{ from: t, problems: { count: 8 } }]';
  await expect(run('taught', taught, 'net')).rejects.toThrow('that this experiment reads');
  await expect(run('other', other, 'net')).rejects.toThrow('not as this run makes it');
  expect((await run('other', other)).computed).toBe(1);
  await expect(run('other', other, 'net')).rejects.toThrow('not as this run makes it');

  fs.rmSync(path('net/tokenizer.json'));
  expect((await run('first', first, 'net')).computed).toBe(0);
  expect(contents()).toEqual(saved);
  fs.appendFileSync(path('net/config.json'), '\n');
  await expect(run('first', first, 'net')).rejects.toThrow("this folder's config.json");
});
