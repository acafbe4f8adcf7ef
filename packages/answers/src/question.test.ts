import { expect, test } from 'vitest';
import { extractAnswer, grade } from './index.js';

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
