import { expect, test } from 'vitest';
import { answersEqual, extractAnswer, grade } from './index.js';
import { voteKey } from './key.js';

const RIBBON = 'A ribbon is 18 cm long. A tailor cuts off 9 cm. How much is left?';

test.each([
  RIBBON,
  `Question: ${RIBBON}`,
  `**You asked:** "${RIBBON}"\n\nLet me know what you think.`,
  `${RIBBON}\n${RIBBON}`,
  RIBBON.toLowerCase(),
  'A ribbon is **18** cm long.\nA tailor cuts off **9** cm.',
  'A tailor cuts off 9 cm.',
  'A ribbon is 18 cm long. A tailor cuts off 9',
])('%j only repeats the question', (completion) => {
  expect(grade(completion, 9, { question: RIBBON }).verdict).toBe('no-answer');
  expect(extractAnswer(completion, { question: RIBBON })).toBeUndefined();
});

test.each([
  '9',
  '9 cm',
  `${RIBBON}\n9`,
  `${RIBBON} 9 cm is left.`,
  `18 - 9 = 9.\n\n${RIBBON}`,
  'Answer: 9 cm',
])('%j answers it', (completion) => {
  expect(grade(completion, 9, { question: RIBBON }).verdict).toBe('correct');
});

test('an example in the question is no answer when it is repeated', () => {
  const question = 'What is 2 + 2? End with a line such as this one. The answer is 4.';
  expect(grade(question, 4, { question, strict: true }).verdict).toBe('no-answer');
  expect(grade('The answer is 4.', 4, { question, strict: true }).verdict).toBe('correct');
});

test.each([
  'Which gas?\nA. oxygen\nB. carbon dioxide\nC. vitamin C.',
  'Which gas? (A) oxygen (B) carbon dioxide (C) helium',
  'Plan A. Which gas?\n\n**A)** oxygen\n**B)** carbon dioxide\n\nAnswer with a letter.',
  'Which gas? a) oxygen, b) carbon dioxide, or c) helium',
])("an option's text is its letter, in votes too: %j", (question) => {
  const keys = ['B', '(b)', 'Carbon dioxide', 'B) carbon dioxide', 'oxygen'].map((text) =>
    voteKey(text, question),
  );
  expect(keys).toEqual(['B', 'B', 'B', 'B', 'A']);
  expect(answersEqual('carbon dioxide', 'B', { question })).toBe(true);
  expect(answersEqual('oxygen', 'B', { question })).toBe(false);
});

test('lists vote together in any order only where the question asks for a set', () => {
  const keys = (question: string) => new Set(['2, 3', '3, 2'].map((list) => voteKey(list, question))).size;
  expect(keys('Find all roots of x^2 - 5x + 6.')).toBe(1);
  expect(keys('Sort 3 and 2.')).toBe(2);
});
