import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { curated, recipeOf } from './curation/curation.fixture.js';
import { fixture, jsonLines, saved } from './files.fixture.js';
import { gradeFile } from './index.js';

const graded = (rows, options) => gradeFile(saved(jsonLines(...rows)), options);

test('a number to make, which the question gives, is no gold unless it is named', async () => {
  const file = fixture('countdown-target.jsonl');
  await expect(gradeFile(file)).rejects.toThrow(/is in the question.*--task countdown/);
  await expect(curated(readFileSync(file, 'utf8'), { recipe: recipeOf('correct') })).rejects.toThrow(
    'is in the question',
  );
  const named = await gradeFile(file, { fields: { gold: 'target' } });
  expect(named.warnings).toEqual([expect.stringContaining('is in the question in each of the first 4 rows')]);
});

test.each([
  ['Add 3 and 7.', 10],
  ['Which is larger, 3 or 7?', 7],
])('a target that answers "%s" is the gold', async (question, target) => {
  const { verdicts } = await graded([{ question, nums: [3, 7], target, completion: `\\boxed{${target}}` }]);
  expect(verdicts.correct).toBe(1);
});

test('of two fields that could be the gold, the one taken is named if they differ', async () => {
  const row = { completion: '4', ground_truth: '4', answer: '4.0' };
  expect((await graded([row])).warnings).toEqual([]);
  expect((await graded([row, { ...row, answer: '5' }])).warnings).toEqual([
    expect.stringMatching(/differ in 1 of the first 2 rows. "ground_truth" was taken, as/),
  ]);
});

test('a correct_answer that may be a verdict is asked about', async () => {
  const rows = [
    { completion: '84', answer: '84', correct_answer: true },
    { completion: '3', answer: '12', correct_answer: false },
  ];
  await expect(graded(rows)).rejects.toThrow('Say which with --gold-field');
  expect((await graded(rows, { fields: { gold: 'answer' } })).verdicts).toMatchObject({
    correct: 1,
    wrong: 1,
  });
});

test('the wording alone can show that a gold is the number to make', async () => {
  const row = { question: 'Using 3, 7 and 12, write a sum that equals 22.', answer: 22, completion: '22' };
  await expect(graded([row])).rejects.toThrow('"answer" was not taken as the gold');
});
