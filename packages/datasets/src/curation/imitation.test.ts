import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixture } from '../files.fixture.js';
import { gradeFile } from '../index.js';
import { curated, recipeOf } from './curation.fixture.js';

const textOf = (name) => readFileSync(fixture(name), 'utf8');
const reply = (completion, score, more) => ({ question: '2+2?', gold: '4', completion, score, ...more });
const cut = { finish_reason: 'length' };

test('a reply that repeats the question has no answer', async () => {
  expect((await gradeFile(fixture('echo.jsonl'))).verdicts['no-answer']).toBe(2);
  await expect(curated(textOf('echo.jsonl'), { recipe: recipeOf('correct') })).rejects.toThrow(
    'no row is left',
  );
});

test('a wrong reply is chosen only on request', async () => {
  const text = textOf('no-right-reply.jsonl');
  await expect(curated(text, { format: 'preference' })).rejects.toThrow('is never chosen');
  expect((await curated(text, { format: 'preference', pairs: 'any' })).summary.pairs.wrongChosen).toBe(1);
});

test('a reply that was cut off may be rejected, and is not chosen', async () => {
  const rows = [reply('\\boxed{4} and', 1, cut), reply('It is 4.', 0.5), reply('<think>so', 0)];
  expect((await curated(rows, { format: 'preference' })).rows).toMatchObject([
    { chosen: [{ content: 'It is 4.' }], rejected: [{ content: '<think>\nso' }] },
  ]);
});

test.each(['sft', 'prompt-completion', 'sharegpt'])(
  '%s leaves out a reply that was cut off',
  async (format) => {
    const { summary } = await curated(textOf('no-right-reply.jsonl'), { format });
    expect(summary.funnel.at(-1)).toMatchObject({
      rowsIn: 3,
      rowsOut: 2,
      reason: 'the reply was cut off (1)',
    });
    expect(
      (await curated(textOf('no-right-reply.jsonl'), { format, keepTruncated: true })).rows,
    ).toHaveLength(3);
  },
);

test('unpaired keeps a reply that was cut off only as a bad example', async () => {
  const { rows } = await curated([reply('\\boxed{4} and', 1, cut), reply('so', 0, cut)], {
    format: 'unpaired',
  });
  expect(rows).toMatchObject([{ label: false }]);
});

test('thinking in its own field with no reply was cut off, unless the file says that it ended', async () => {
  const inMessage = { role: 'assistant', content: null, reasoning_content: 'in a message' };
  const { rows } = await curated([
    { question: 'q', completion: '', reasoning_content: 'in a column' },
    { messages: [{ role: 'user', content: 'q' }, inMessage] },
    { question: 'q', completion: '', reasoning_content: 'ended', finish_reason: 'stop' },
  ]);
  expect(rows.map(({ messages }) => messages[1].content)).toEqual(['<think>\nended\n</think>']);
});
