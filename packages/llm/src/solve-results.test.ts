import { grade } from '@reasonlab/answers';
import { expect, test } from 'vitest';
import { gradeOutcomes } from './solve-results.js';

function solved(question, gold, completion, answer) {
  const cost = { requests: 1, samples: 1, rounds: 1, generated: 1, promptTokens: 1 };
  const solutions = [{ completion, answer, chosen: true }];
  const outcome = { id: '0', question, gold, answer, solutions, cost, replies: {} };
  return gradeOutcomes([outcome], { model: 'm', method: 'vote', pending: 0, warnings: [] });
}

test("a choice's text is right, in the run and in the rows that it stores", () => {
  const question = 'Which gas do plants absorb?\n\nA. oxygen\nB. carbon dioxide\nC. helium';
  const { summary, solutions } = solved(question, 'B', 'The answer is carbon dioxide', 'carbon dioxide');
  const [row] = solutions;
  expect(summary.correct).toBe(1);
  expect(grade(row.completion, row.gold, { question: row.question }).verdict).toBe('correct');
});

test('a reply that only repeats the question is not right', () => {
  const question = 'A ribbon is 18 cm long. A tailor cuts off 9 cm. How much is left?';
  expect(solved(question, '9', question, '9').summary.correct).toBe(0);
});
