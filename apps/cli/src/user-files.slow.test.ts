import { appendFileSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { expect, it } from 'vitest';
import { workspace } from './cli.fixture.js';

const refusal = (message) => ({ code: 2, stderr: expect.stringContaining(message) });

it('run and report keep a report that was edited, and go on once it is moved', async () => {
  const { cli, write, read, path } = workspace();
  write('x.yaml', 'seeds: 1\ntrain: [{ from: solver, problems: { count: 8 } }]');
  expect((await cli('run', 'x.yaml', '--out', 'd')).code).toBe(0);
  appendFileSync(path('d/report.md'), 'My notes');
  const trials = read('d/trials.jsonl');
  for (const command of [
    ['run', 'x.yaml', '--out', 'd', '--seeds', '2'],
    ['report', 'd'],
  ])
    expect(await cli(...command)).toMatchObject(refusal('report.md: this file was changed after'));
  expect([read('d/report.md'), read('d/trials.jsonl')]).toEqual([expect.stringMatching(/My notes$/), trials]);
  rmSync(path('d/report.md'));
  expect((await cli('run', 'x.yaml', '--out', 'd', '--seeds', '2')).code).toBe(0);
  expect(existsSync(path('d/earlier'))).toBe(false);
});

it("run does not start in a folder with the user's trees.json", async () => {
  const { cli, write, path } = workspace();
  mkdirSync(path('d'));
  write('d/trees.json', 'mine');
  expect(await cli('run', '--out', 'd')).toMatchObject(refusal('no record that `run` wrote it'));
  expect(existsSync(path('d/run.json'))).toBe(false);
});

it('problems and fit replace their own file only', async () => {
  const { cli, write, read } = workspace();
  for (const [name, ...command] of [
    ['t.jsonl', 'problems', '--teacher', 'student', '--count', '200'],
    ['t.html', 'fit', 't.jsonl'],
  ]) {
    write(`my-${name}`, 'mine');
    expect(await cli(...command, '--out', `my-${name}`)).toMatchObject(refusal('no record that'));
    expect(read(`my-${name}`)).toBe('mine');
    expect([await cli(...command, '--out', name), await cli(...command, '--out', name)]).toMatchObject([
      { code: 0 },
      { code: 0 },
    ]);
  }
});
