import { expect, test } from 'vitest';
import { z } from 'zod';
import { fields, fraction, validate, wholeNumber } from './schema.js';

const schema = fields({
  name: z.string(),
  seeds: wholeNumber(1),
  stages: z.array(fields({ rate: fraction(), steps: z.union([wholeNumber(1), z.array(wholeNumber(1))]) })),
  tied: z.boolean().optional(),
});

test('a quoted number is a number only where one is due, and the input is left as it was', () => {
  const given = { name: '7', seeds: '1', stages: [{ rate: '1e-3', steps: ['2', 4] }], tied: 'false' };
  const copy = structuredClone(given);
  expect(validate(schema, given)).toEqual({
    name: '7',
    seeds: 1,
    stages: [{ rate: 0.001, steps: [2, 4] }],
    tied: false,
  });
  expect(given).toEqual(copy);
});

test.each([
  ['0', 'found 0'],
  ['1,000', 'found "1,000"'],
  ['', 'found ""'],
  ['0x10', 'found "0x10"'],
])('%j is still refused', (seeds, message) => {
  expect(() => validate(schema, { name: 'a', seeds, stages: [] })).toThrow(message);
});
