import { z } from 'zod';
import { type FieldPath, InputError } from './errors.js';
import { unknownName } from './suggest.js';

/** A value as an error message shows it: short, and with NaN spelt out. */
export function showValue(value: unknown): string {
  if (value === undefined || value === null) return 'nothing';
  const text = typeof value === 'object' || typeof value === 'string' ? JSON.stringify(value) : String(value);
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}

/** Whether a value is a map of keys to values, as opposed to a list or a scalar. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A map with exactly these keys. A misspelt key is refused with a suggestion. */
export function fields<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys' ? unknownName('key', issue.keys[0], Object.keys(shape)) : undefined,
  }) as z.ZodObject<Shape, z.core.$strict>;
}

/** A number from 0 to 1. The error has a hint for what looks like a percentage. */
export function fraction(): z.ZodNumber {
  const error = ({ input }: { input?: unknown }): string => {
    const percent = typeof input === 'string' && input.endsWith('%') ? Number.parseFloat(input) : input;
    const looksLikePercent = typeof percent === 'number' && percent >= 2 && percent <= 100;
    const hint = looksLikePercent ? ` (for ${percent}%, write ${Number((percent / 100).toFixed(8))})` : '';
    return `must be a number from 0 to 1, found ${showValue(input)}${hint}`;
  };
  return z.number({ error }).min(0, { error }).max(1, { error });
}

/**
 * A whole number in an inclusive range.
 *
 * @param min - The smallest that is allowed.
 * @param max - The largest that is allowed.
 */
export function wholeNumber(min: number, max: number = Number.MAX_SAFE_INTEGER): z.ZodNumber {
  const range =
    max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max.toLocaleString('en-US')}`;
  const error = ({ input }: { input?: unknown }): string =>
    `must be a whole number ${range}, found ${showValue(input)}`;
  return z.number({ error }).int({ error }).min(min, { error }).max(max, { error });
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  object: 'a map of keys',
  record: 'a map of keys',
  array: 'a list',
  tuple: 'a list',
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
};

function plainMessage(issue: z.core.$ZodRawIssue): string | undefined {
  const found = `found ${showValue(issue.input)}`;
  const unit = issue.origin === 'array' ? ' item(s)' : issue.origin === 'string' ? ' character(s)' : '';
  const verb = unit ? 'have' : 'be';
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}, ${found}`;
    case 'too_small':
      return `must ${verb} ${issue.inclusive === false ? 'above' : 'at least'} ${issue.minimum}${unit}, ${found}`;
    case 'too_big':
      return `must ${verb} ${issue.inclusive === false ? 'below' : 'at most'} ${issue.maximum}${unit}, ${found}`;
    case 'invalid_value':
      return unknownName('value', String(issue.input), issue.values.map(String));
    default:
      return undefined;
  }
}

/** The one issue worth showing. A misspelt key comes first, since it explains a missing one. */
function tellingIssue(issues: readonly z.core.$ZodIssue[]): { path: FieldPath; message: string } {
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const path = issue.path as FieldPath;
  if (issue.code === 'unrecognized_keys') return { path: [...path, issue.keys[0]], message: issue.message };
  if (issue.code === 'invalid_union') {
    // Follow the alternative that has the value's own shape.
    const fitting = issue.errors.find(([first]) => first.code !== 'invalid_type' || first.path.length > 0);
    const inner = tellingIssue(fitting ?? issue.errors[0] ?? [{ ...issue, code: 'custom', path: [] }]);
    return { path: [...path, ...inner.path], message: inner.message };
  }
  return { path, message: issue.message };
}

const QUOTED_NUMBER = /^\s*[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?\s*$/i;

/** A copy of `value` in which the text at `path`, if it spells a value of the expected type, is that value. */
function unquotedAt(value: unknown, [key, ...rest]: readonly PropertyKey[], expected: string): unknown {
  if (key === undefined) {
    if (typeof value !== 'string') return value;
    if (expected === 'number' && QUOTED_NUMBER.test(value)) return Number(value);
    return expected === 'boolean' && /^(?:true|false)$/i.test(value) ? value.toLowerCase() === 'true' : value;
  }
  if (!Array.isArray(value) && !isRecord(value)) return value;
  const before: unknown = Reflect.get(value, key);
  const after = unquotedAt(before, rest, expected);
  return Object.is(after, before)
    ? value
    : Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: after });
}

/** The value with its quoted numbers and truth values unquoted, in just the places where the schema refused text. */
function unquoted(value: unknown, issues: readonly z.core.$ZodIssue[], from: PropertyKey[] = []): unknown {
  return issues.reduce((mended, issue) => {
    const path = [...from, ...issue.path];
    if (issue.code === 'invalid_union') return unquoted(mended, issue.errors.flat(), path);
    if (issue.code === 'invalid_value') return unquotedAt(mended, path, typeof issue.values[0]);
    return issue.code === 'invalid_type' ? unquotedAt(mended, path, issue.expected) : mended;
  }, value);
}

/**
 * Checks a value against a schema and fills in the defaults. Where a number or a truth value is due, it may be in quotes.
 *
 * @throws {@link InputError} with the field, the value found and what is allowed.
 */
export function validate<T>(schema: z.ZodType<T>, value: unknown, field: FieldPath = []): T {
  const result = schema.safeParse(value, { error: plainMessage });
  if (result.success) return result.data;
  const mended = unquoted(value, result.error.issues);
  if (!Object.is(mended, value)) return validate(schema, mended, field);
  const { path, message } = tellingIssue(result.error.issues);
  throw new InputError(message, { field: [...field, ...path] });
}
