import { randomUUID } from 'node:crypto';
import { isRecord, messageOf } from '@reasonlab/core/internal';
import { type BadRow, describeValue, MAX_DEPTH, type Row, TOO_DEEP } from '../row.js';

// Numbers that JSON.parse and JSON.stringify cannot carry travel as strings with this prefix.
const MARK = randomUUID();
const MARKED = new RegExp(`"${MARK}(-?\\d+)"`, 'g');
const STRING_NUMBER_OR_LAST_COMMA = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.eE+-]*|-?Infinity|NaN|,(?=\s*[\]}])/g;
const STRING_OR_BRACKET = /"[^"\\]*(?:\\.[^"\\]*)*"?|[[\]{}]/g;

/** From this length on, nesting is measured before parsing, which could take much memory. */
const LONG_ROW = 1 << 18;

function nestsTooDeep(text: string): boolean {
  let depth = 0;
  for (const [token] of text.matchAll(STRING_OR_BRACKET)) {
    if (token === '[' || token === '{') depth++;
    else if (token[0] !== '"') depth--;
    if (depth > MAX_DEPTH) return true;
  }
  return false;
}

/** Whether a parsed value is too deep or may have lost digits. Few are, and only those are read again. */
function needsCare(value: unknown, depth: number): boolean {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  if (typeof value !== 'object' || value === null) return false;
  if (depth > MAX_DEPTH) return true;
  for (const item of Array.isArray(value) ? value : Object.values(value))
    if (needsCare(item, depth + 1)) return true;
  return false;
}

/** Like `JSON.parse`, but keeps large integers whole, and takes trailing commas and Python's `NaN` and `Infinity`. */
function parseExactly(text: string): unknown {
  const marked = text.replace(STRING_NUMBER_OR_LAST_COMMA, (token) => {
    if (token === ',') return '';
    const large = /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
    return large || /^-?[IN]/.test(token) ? `"${MARK}${token}"` : token;
  });
  return JSON.parse(marked, (_, value) => {
    if (typeof value !== 'string' || !value.startsWith(MARK)) return value;
    const token = value.slice(MARK.length);
    return /\d/.test(token) ? BigInt(token) : Number(token);
  });
}

/** A parsed value as a row. */
export function asRow(value: unknown, line: number): Row | BadRow {
  if (isRecord(value)) return { line, raw: value };
  return { line, reason: `a row must be a JSON object, found ${describeValue(value)}` };
}

/** Parses the text of one row. */
export function parseJsonRow(text: string, line: number): Row | BadRow {
  let failure: unknown;
  try {
    if (text.length > LONG_ROW && nestsTooDeep(text)) return { line, reason: TOO_DEEP };
    const value: unknown = JSON.parse(text);
    if (!needsCare(value, 1)) return asRow(value, line);
  } catch (error) {
    failure = error;
  }
  try {
    return nestsTooDeep(text) ? { line, reason: TOO_DEEP } : asRow(parseExactly(text), line);
  } catch (error) {
    return { line, reason: `not valid JSON (${messageOf(failure ?? error).replace(/\s+/g, ' ')})` };
  }
}

/** Like `JSON.stringify`, and writes a `bigint` as a number with all its digits. */
export function jsonOf(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch {
    const marked = JSON.stringify(value, (_, item) => (typeof item === 'bigint' ? `${MARK}${item}` : item));
    return marked.replace(MARKED, '$1');
  }
}
