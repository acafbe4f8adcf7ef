import { cpSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { startServer } from '../../../packages/llm/src/server.fixture.js';
import { workspace } from './cli.fixture.js';

// The fixtures are as releases wrote them. Never regenerate them.
async function storedWith(fixture) {
  const space = workspace();
  cpSync(fileURLToPath(new URL(`../fixtures/${fixture}`, import.meta.url)), space.path('.'), {
    recursive: true,
  });
  const { url, requests } = await startServer();
  const solve = (...args) =>
    space.cli('solve', '--base-url', url, '--model', 'm', '--out', 'solve', '--json', ...args);
  return { ...space, solve, requests };
}

it('opens a solve folder of 30742ef, and finishes it from its replies with its numbers', async () => {
  const { solve, cli, read, write, path, requests } = await storedWith('solve-30742ef');
  const [summary, answers] = [JSON.parse(read('solve/summary.json')), read('solve/answers.jsonl')];
  expect(JSON.parse((await cli('report', 'solve', '--json')).stdout).runs).toMatchObject([
    { correct: 2, tokens: 200 },
  ]);
  rmSync(path('solve/searches.jsonl'));
  write('solve/report.html', 'with notes');
  const method = '{use: rstar, rollouts: 2, votes: 3, finalVotes: 3, settle: false}';
  const { stdout, stderr } = await solve('questions.jsonl', '--method', method);
  const conditions = { budget: null, temperature: 0.8, topP: 0.95, seed: 0 };
  expect(JSON.parse(stdout)).toEqual({ ...summary, conditions });
  expect([read('solve/answers.jsonl'), requests]).toEqual([answers, []]);
  expect(stderr).not.toContain('defaults differ');
  expect(read('solve/earlier/report.html')).toBe('with notes');
});

it("a solve folder goes on with its search's options where today's defaults differ", async () => {
  const { solve, requests } = await storedWith('solve-30742ef');
  const { stdout, stderr } = await solve('questions.jsonl');
  expect([JSON.parse(stdout).correct, requests]).toEqual([2, []]);
  expect(stderr).toContain('method.rollouts 2 in place of 8');
});

it('a solve folder of 04c90e0 shows the prompts that it goes on with', async () => {
  const { solve } = await storedWith('format-1');
  const [preview, run] = [
    await solve('--question', 'What is 3 + 4?', '--dry-run'),
    await solve('--question', 'What is 3 + 4?'),
  ];
  expect(JSON.parse(preview.stdout).prompts.subquestion).toContain('starts with "How" or "What"');
  expect(run.stderr).toContain('its own prompts for subquestion, answer, reanswer');
});
