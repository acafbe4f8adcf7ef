import { expect, test } from 'vitest';
import { workspace } from '../cli.fixture.js';

const question = 'Start with 12. Add 5. What is the result modulo 101?';
const lines = (...rows: object[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

test('fits the traces of `problems`, and its model block runs as an experiment', {
  timeout: 30_000,
}, async () => {
  const { cli, read, write } = workspace();
  await cli('problems', '--count', '2000', '--teacher', 'student', '--out', 'a&b.jsonl');
  const { code, stdout } = await cli('fit', 'a&b.jsonl');
  expect(code).toBe(0);
  expect(stdout).toContain('Good fit');
  expect(read('a&b.fit.html')).toMatch(/a&(amp|#38);b\.jsonl[\s\S]*<svg/);
  write('fitted.yaml', stdout.slice(stdout.indexOf('student:'), stdout.indexOf('Report:')));
  const { results } = JSON.parse((await cli('run', 'fitted.yaml', '--seeds', '1', '--json')).stdout);
  expect(Math.abs(results[0].metrics.accuracy.mean - 0.2239)).toBeLessThan(0.02);
});

test("reads a solve folder, ignores the file's labels, and reports a bad row", async () => {
  const { cli, write } = workspace();
  const solution = {
    formatVersion: 1,
    question,
    completion: '12 + 5 = 18',
    step_labels: [true],
    correct: true,
  };
  write('solutions.jsonl', `${lines(solution)}{broken\n${lines({ ...solution, question: 'Why?' })}`);
  write('answers.jsonl', lines({ formatVersion: 1, question, answer: null, completion: '' }));
  const { code, stdout, stderr } = await cli('fit', '.', '--json');
  expect(code).toBe(1);
  expect(stderr).toContain('solutions.jsonl:2:');
  expect(JSON.parse(stdout)).toMatchObject({
    verdict: 'inconclusive',
    model: { skill: { add: 0 } },
    counts: { traces: 3, otherQuestions: 1, readable: 1, missing: 1 },
  });
});

test.each([
  [{ question: 'Why?', completion: 'Because.' }, [], 'in.html: none of the 1 traces'],
  [{ question, completion: 'The answer is 17.' }, [], 'no step could be read'],
  [{ question, completion: '12 + 5 = 17' }, ['--out', 'in.html'], 'would replace the input'],
  [{ question, completion: '12 + 5 = 17' }, ['--out', 'other.jsonl'], '--out'],
])('refuses %j %j', async (row, flags, message) => {
  const { cli, read, write } = workspace();
  write('in.html', lines(row));
  const { code, stderr } = await cli('fit', 'in.html', ...flags);
  expect([code, read('in.html')]).toEqual([2, lines(row)]);
  expect(stderr).toContain(message);
});
