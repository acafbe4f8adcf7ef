import { expect, test } from 'vitest';
import { rewardStream } from './reward-stream.js';

async function replies(options, ...lines) {
  async function* input() {
    yield Buffer.from(lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  }
  let text = '';
  for await (const piece of rewardStream(input(), options)) text += piece.text;
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

test('rewards compare the attempts of a line, by the value of their answers', async () => {
  const completion = ['The answer is 0.5.', '\\boxed{1/2}', 'The answer is 3'];
  const [reply] = await replies(
    { rewards: ['correct', '{use: majority, weight: 10}', '{use: format, weight: 100}'] },
    { id: 7, gold: 3, completion },
  );
  expect(reply).toMatchObject({ id: 7, verdict: ['wrong', 'wrong', 'correct'], reward: [110, 110, 101] });
});

const LENIENT = '{use: correct, strict: false}';
test.each([
  [['correct'], 'no-answer', [0, 1]],
  [[LENIENT], 'correct', [1, 1]],
  [['correct', '{use: correct, strict: false, weight: 0.25}'], 'no-answer', [0.25, 1.25]],
  [['majority'], 'no-answer', [0, 1]],
])('with %j an unmarked answer is %s', async (rewards, verdict, reward) => {
  const [reply] = await replies({ rewards }, { gold: 3, completion: ['I count up to 3', '\\boxed{3}'] });
  expect(reply).toMatchObject({ verdict: [verdict, 'correct'], reward });
});

test('--strict and the lenient reward are refused together', async () => {
  await expect(replies({ strict: true, rewards: [LENIENT] })).rejects.toThrow('contradicts');
});

test("a cut-off attempt has only a marked answer, and for a task's checker none", async () => {
  const [gold] = await replies({}, { gold: 8, completion: ['so far 8', '\\boxed{8} and'], truncated: true });
  expect(gold.reward).toEqual([0, 1]);
  const problem = { start: 4, steps: [{ operation: 'double' }] };
  const [task] = await replies(
    { task: 'chains' },
    { problem, completion: ['dbl 8', 'dbl 8'], truncated: [true, false] },
  );
  expect(task.reward).toEqual([0, 1]);
});

test.each([
  [{}, { completion: '1' }, 'no "gold"'],
  [{ task: 'chains' }, { completion: '1', problem: 5 }, 'not a problem of the task "chains"'],
  [{ rewards: ['length'] }, { completion: '1', gold: 1 }, 'it needs "length"'],
  [{}, { completion: ['1', '2'], gold: 1, truncated: [true] }, '1 entries, for 2 completions'],
])('a line that cannot be scored gets an error, never a zero: %j %j', async (options, line, error) => {
  expect(await replies(options, line)).toEqual([{ line: 1, error: expect.stringContaining(error) }]);
});

test('fields are detected or named, as in a file', async () => {
  const detected = await replies(
    {},
    { uid: 'a', response: 'The answer is 4.', answer: '4' },
    { problem: 'Capital?', options: ['Rome', 'Paris'], answer: 1, responses: ['Answer: Paris', 'Answer: A'] },
    { completion: 'so far 8', gold: 8, finish_reason: 'length' },
    { response: '4', result: 4 },
  );
  expect(detected).toMatchObject([
    { id: 'a', reward: 1 },
    { reward: [1, 0] },
    { reward: 0 },
    { error: expect.stringContaining('--gold-field') },
  ]);
  const named = await replies({ fields: { gold: 'result' } }, { response: '#### 4', result: 4, gold: 5 });
  const problem = { start: 4, steps: [{ operation: 'double' }] };
  const task = await replies({ task: 'chains' }, { problem, response: 'dbl 8' });
  expect([...named, ...task]).toMatchObject([{ reward: 1 }, { reward: 1 }]);
});

test("a task's checker pays nothing for a malformed reply, and answers a malformed problem with an error", async () => {
  const rewards = ['correct', 'format'];
  const problem = {
    columns: [
      [4, 8],
      [7, 5],
      [2, 9],
    ],
  };
  const completion = ['= 13 3 1', '= 1 33 1', '= 1331', '= 13 3 1 <end> 5', 'The answer is 1331.'];
  const [sums] = await replies({ task: 'addition', rewards }, { problem, completion });
  expect(sums.reward).toEqual([2, 0, 0, 0, 1]);
  const steps = [{ operation: 'mul', constant: 9 }, { operation: 'multiply' }];
  const lines = steps.map((step) => ({
    problem: { start: 2, steps: [step] },
    completion: ['mul9 18', 'mul9 0'],
  }));
  const refused = { error: expect.stringContaining('not a problem of the task "chains"') };
  expect(await replies({ task: 'chains', rewards }, ...lines)).toMatchObject([refused, refused]);
});

test('an id of any size comes back', async () => {
  async function* input() {
    yield Buffer.from('{"id":12345678901234567890,"gold":"5","completion":"The answer is 5."}\n');
  }
  const { value } = await rewardStream(input(), { rewards: ['correct'] }).next();
  expect(value.text).toMatch(/^\{"id":12345678901234567890,.*"reward":1\}/);
});

test('a row from `problems --task` needs no task, and a named task finds its problem as in a file', async () => {
  const row = {
    formatVersion: 1,
    task: 'chains',
    problem: { start: 4, steps: [{ operation: 'double' }] },
    question: 'Double 4.',
    gold: '8',
  };
  const completion = ['dbl 8', 'dbl 9', 'The answer is 8.', 'I count up to 8'];
  const [own, malformed] = await replies(
    {},
    { ...row, completion },
    { ...row, problem: { start: 4 }, completion },
  );
  expect(own.reward).toEqual([1, 0, 1, 0]);
  expect(malformed.error).toContain('not a problem of the task "chains"');
  const puzzle = {
    nums: [3, 7, 12],
    target: 33,
    completion: ['<answer>3 * 7 + 12</answer>', '<answer>33</answer>'],
  };
  expect(await replies({ task: 'countdown' }, puzzle)).toMatchObject([{ reward: [1, 0] }]);
});
