import { cpSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { startServer } from '../../../packages/llm/src/server.fixture.js';
import { workspace } from './cli.fixture.js';

// What users have stored must keep opening. Never regenerate these folders; migrate, and add new ones.
function storedWith(format) {
  const space = workspace();
  cpSync(fileURLToPath(new URL(`../fixtures/${format}`, import.meta.url)), space.path('.'), {
    recursive: true,
  });
  return space;
}

it('extends a run folder of format 1 in the world that it was started in', async () => {
  const { cli } = storedWith('format-1');
  const run = (...flags) => cli('run', 'experiment.yaml', '--seeds', '3', '--json', ...flags);
  const [resumed, fresh] = await Promise.all([
    run('--out', 'run'),
    run('--out', 'fresh', '--set', 'realism=ideal'),
  ]);
  // Trees that were stored in format 1 do not say why their answer was chosen.
  const resultsOf = ({ stdout }) =>
    JSON.parse(stdout, (key, value) => (key === 'decision' ? undefined : value)).results;
  expect(resultsOf(resumed)).toEqual(resultsOf(fresh));
  expect(resumed.stderr).toMatch(/2 of 3 trials were already.*`realism: ideal`/s);
});

it.each(['searches', 'replies'])(
  'finishes a solve folder of format 1 from its %s, with no request',
  async (source) => {
    const { cli, path } = storedWith('format-1');
    const { url, requests } = await startServer();
    if (source === 'replies') rmSync(path('solve/searches.jsonl'));
    const { stdout } = await cli(
      'solve',
      '--question',
      'What is 3 + 4?',
      '--base-url',
      url,
      '--model',
      'm',
      '--out',
      'solve',
      '--json',
    );
    expect([JSON.parse(stdout).answer, requests]).toEqual(['7', []]);
  },
);

it('refuses a folder of a newer format', async () => {
  const { cli, write } = storedWith('format-1');
  write('run/run.json', '{ "formatVersion": 2 }');
  expect(await cli('report', 'run')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('newer reasonlab'),
  });
});
