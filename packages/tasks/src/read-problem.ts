import { InputError } from '@reasonlab/core';
import { showValue, validate } from '@reasonlab/core/internal';
import type { z } from 'zod';

/**
 * Makes a task's `readProblem`.
 *
 * @param schema - What a problem is.
 * @param pattern - What a whole prompt looks like, with single spaces.
 * @param fromPrompt - Makes the fields of a problem from the pattern's groups.
 */
export function problemReader<Problem>(
  schema: z.ZodType<Problem>,
  pattern: RegExp,
  fromPrompt: (...groups: string[]) => unknown,
): (value: unknown) => Problem {
  return (value) => {
    if (typeof value !== 'string') return validate(schema, value);
    const found = pattern.exec(value.trim().replace(/\s+/g, ' '));
    if (!found) throw new InputError(`${showValue(value)} does not have the form of its prompts`);
    return validate(schema, fromPrompt(...found.slice(1)));
  };
}
