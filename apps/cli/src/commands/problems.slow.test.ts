import { expect, test } from 'vitest';
import { workspace } from '../cli.fixture.js';

const rowsOf = (text: string) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

test('prints the same problems that it writes, with the right answers', async () => {
  const { cli, read } = workspace();
  const args = ['problems', '--count', '1001', '--steps', '2', '--operations', '{double: 1}'];
  const [lines, array] = await Promise.all([
    cli(...args),
    cli(...args, '--json'),
    cli(...args, '--out', 'p.jsonl'),
  ]);
  expect(lines.stdout).toBe(read('p.jsonl'));
  const rows = rowsOf(lines.stdout);
  expect(JSON.parse(array.stdout)).toEqual(rows);
  expect(rows).toHaveLength(1001);
  for (const row of rows) {
    const gold = `${(4 * Number(row.question.match(/\d+/)[0])) % 101}`;
    expect(row).toMatchObject({ gold, answer: gold, difficulty: 2 });
  }
});

test("a flawless teacher's traces grade as correct", async () => {
  const { cli, read } = workspace();
  await cli(
    'problems',
    '--count',
    '5',
    '--samples',
    '2',
    '--teacher',
    '{skill: 1, horizon: 12}',
    '--out',
    't.jsonl',
  );
  expect(new Set(rowsOf(read('t.jsonl')).map(({ id }) => id)).size).toBe(5);
  expect(JSON.parse((await cli('grade', 't.jsonl', '--json')).stdout).verdicts.correct).toBe(10);
});

test.each([
  ['--steps', '5-2'],
  ['--steps', 'many'],
  ['--operations', '{halve: 1}'],
  ['--teacher', '{skill: 97}'],
  ['--teacher', '{skill: '],
  ['--samples', '2'],
])('refuses %s %s by name', async (flag, value) => {
  const { code, stdout, stderr } = await workspace().cli('problems', '--count', '3', flag, value);
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toContain(`error: ${flag}`);
});

test('--task chains adds the prompt to the same problems and traces', async () => {
  const { cli } = workspace();
  const args = [
    'problems',
    '--count',
    '3',
    '--teacher',
    'student',
    '--samples',
    '2',
    '--operations',
    '{double: 1}',
  ];
  const [plain, named] = (await Promise.all([cli(...args), cli(...args, '--task', 'chains')])).map(
    ({ stdout }) => rowsOf(stdout),
  );
  expect(named.map(({ prompt, heldOut, problem, task, ...rest }) => rest)).toEqual(plain);
  for (const { prompt, question, difficulty } of named)
    expect(prompt).toBe(`${'dbl '.repeat(difficulty)}: ${question.match(/\d+/)[0]}`);
});

test("a task's questions can be graded", async () => {
  const { cli, write } = workspace();
  const { stdout, stderr } = await cli('problems', '--task', 'addition', '--count', '20', '--steps', '25');
  expect(stderr).toBe('');
  const replies = rowsOf(stdout).map((row, index) => {
    const [a, b] = row.question.match(/\d{25}/g).map(BigInt);
    return JSON.stringify({ ...row, completion: `The answer is ${a + b + BigInt(index % 2)}.` });
  });
  write('replies.jsonl', replies.join('\n'));
  expect(JSON.parse((await cli('grade', 'replies.jsonl', '--json')).stdout).verdicts.correct).toBe(10);
});

test('a task with many right answers is asked as a question with one', async () => {
  const { stdout, stderr } = await workspace().cli('problems', '--task', 'path', '--count', '1');
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toMatchObject({
    id: 'path-1',
    question: expect.stringContaining('least'),
    gold: expect.stringMatching(/^\d+$/),
  });
});

test("warns of a user's task that has several right answers", async () => {
  const { cli, write } = workspace();
  write(
    'larger.mjs',
    `export default {
      vocabulary: [...'0123456789'],
      draw: (_, random) => random.below(8),
      prompt: String,
      solution: (digit) => String(digit + 1),
      check: (digit, text) => ({ answer: text, correct: Number(text) > digit }),
    };`,
  );
  const { code, stdout, stderr } = await cli('problems', '--task', './larger.mjs', '--count', '1');
  const { id, prompt, gold } = JSON.parse(stdout);
  expect([code, id, Number(gold)]).toEqual([0, 'larger-1', Number(prompt) + 1]);
  expect(stderr).toMatch(/no question\(\).*several right answers.*closedQuestion/s);
});

test.each([
  ['--task: unknown task "pth"', ['--task', 'pth']],
  ['--steps: the task "countdown" has difficulties from 1 to 4', ['--task', 'countdown', '--steps', '3-5']],
  ['--teacher is only for the task "chains"', ['--task', 'path', '--teacher', 'student']],
])('says %s', async (message, args) => {
  const { code, stdout, stderr } = await workspace().cli('problems', '--count', '3', ...args);
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
});
