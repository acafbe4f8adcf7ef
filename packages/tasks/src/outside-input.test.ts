import { createRandom } from '@reasonlab/core';
import { expect, test } from 'vitest';
import { addition, chains, countdown, path, tasks } from './index.js';

test.each(tasks)('$name reads its own problems back, from JSON and from their prompts', (part) => {
  const task = part.create();
  for (let draw = 0; draw < 40; draw++) {
    const problem = task.draw(task.limits[draw % 2], createRandom(draw));
    expect(task.readProblem(JSON.parse(JSON.stringify(problem)))).toEqual(problem);
    expect(task.readProblem(task.prompt(problem))).toEqual(problem);
  }
});

test.each([
  [chains, { start: 2, steps: [{ operation: 'mul', constant: 9 }] }, 'mul'],
  [chains, { start: 2, steps: [{ operation: 'multiply' }] }, 'need a constant'],
  [chains, { start: 2, steps: [{ operation: 'negate', constant: 3 }] }, 'take none'],
  [chains, { start: 200, steps: [{ operation: 'negate' }] }, 'from 0 to 100'],
  [chains, 'neg 4', 'form of its prompts'],
  [addition, { columns: [[14, 8]] }, 'from 0 to 9'],
  [addition, { columns: [] }, 'at least 1'],
  [path, { roads: [[1, 2]], start: 2, goal: 1 }, 'no route'],
  [countdown, { numbers: [3, 1.5], target: 2 }, 'whole number'],
])('%#: a malformed problem is refused', (part, value, message) => {
  expect(() => part.create().readProblem(value)).toThrow(message);
});

test.each([
  [addition, '4+8 7+5 2+9 :', '= 1 33 1'],
  [addition, '4+8 7+5 2+9 :', '2+9 911 = 13 3 1'],
  [chains, 'mul7 : 7', 'mul7 999 mul7 49'],
  [path, '2>5 from 2 to 5', '2 05'],
  [countdown, '4 3 to 7', '04 + 3 = 7'],
])('%#: a number that is no word of the task is malformed', (part, prompt, reply) => {
  const task = part.create();
  const { answer, wellFormed = answer !== undefined } = task.check(task.readProblem(prompt), reply);
  expect(wellFormed).toBe(false);
});

test.each([
  ['3 * 7 + 12', true],
  ['12 + (3 \\times 7) = 33', true],
  ['33 = 7 × 3 + 12', true],
  ['3 * 7 = 21, 21 + 12 = 33', true],
  ['33', false],
  ['11 * 3', false],
  ['3 * 7 + 12 = 34', false],
  ['3 + 7 + 12 = 33', false],
  ['3 * 7 + 12 + 3 - 3', false],
  ['3 * 7 + 12 or 3 + 7', false],
  ['3 * (7 + 12', false],
  ['3 ** 7 + 12', false],
])('countdown takes %j as %s', (answer, correct) => {
  expect(countdown.create().checkAnswer({ numbers: [3, 7, 12], target: 33 }, answer).correct).toBe(correct);
});

test('countdown divides exactly, and never by zero', () => {
  const { checkAnswer } = countdown.create();
  expect(checkAnswer({ numbers: [3, 3, 8, 8], target: 24 }, '8 / (3 - \\frac{8}{3})').correct).toBe(true);
  expect(checkAnswer({ numbers: [1, 2, 3, 3], target: 0 }, '1 / (2 / (3 - 3))').correct).toBe(false);
});
