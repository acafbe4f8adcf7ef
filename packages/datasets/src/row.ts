import { isRecord } from '@reasonlab/core/internal';

/** The most characters that one row of a text file may have. */
export const MAX_ROW_LENGTH = 1 << 24;

/** How deep lists and objects may be nested in a row. */
export const MAX_DEPTH = 64;

export const tooLong = (limit: number): string => `the row is longer than the limit of ${limit} characters`;
export const TOO_LONG = tooLong(MAX_ROW_LENGTH);
export const TOO_DEEP = `the row is nested deeper than the limit of ${MAX_DEPTH} levels`;

/** The fields of a row as the file has them. An integer that a double cannot hold is a `bigint`. */
export type RawRow = Readonly<Record<string, unknown>>;

/** A row that could be read. */
export interface Row {
  /** Where the row starts, counted from 1. In Parquet, the row's number. */
  readonly line: number;
  /** Its fields, under the file's own names. */
  readonly raw: RawRow;
  /** Columns with a number such as `1.200`, in a file with semicolons whose other numbers do not show its decimal mark. */
  readonly ambiguous?: readonly string[];
  /** Why the row may have been misread, such as a stray quote. */
  readonly warning?: string;
}

/** A row that could not be read. */
export interface BadRow {
  /** Where its row starts in the file, counted from 1. In Parquet, the row's number. */
  readonly line: number;
  /** What is wrong with it, for the user to read. */
  readonly reason: string;
}

/** Consecutive rows in the file's order. Tell the two kinds apart with `'reason' in row`. */
export type RowBatch = readonly (Row | BadRow)[];

/** Picks the lines that need not be parsed. A reader may give their rows as bad ones. */
export type Skips = (line: number) => boolean;

/** A comment or a Markdown code fence, which JSON that was typed or pasted may have between its rows. */
export const REMARK = /^(?:```|\/\/|#)/;

/** A value as a message shows it. */
export function describeValue(value: unknown): string {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (isRecord(value)) return 'an object';
  if (typeof value !== 'string') return String(value ?? 'nothing');
  return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
}
