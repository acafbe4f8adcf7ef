import { isRecord } from '@reasonlab/core/internal';
import { readJsonArray } from '../formats/json-array.js';
import { asRow } from '../formats/json-row.js';
import { type RawRow, REMARK, type RowBatch } from '../row.js';
import { listOf, type ToolDocument, valueAt } from './tool-layout.js';
import { TOOL_DOCUMENTS } from './tools.js';

/** A document is parsed whole, and no string can be twice as long as this. */
const MAX_DOCUMENT_LENGTH = 400_000_000;

/** The kind of document that a file which starts with this text seems to be, if any. */
export function documentAt(head: string): ToolDocument | undefined {
  const opening = head.split('\n', 200).find((line) => line.trim() !== '' && !REMARK.test(line));
  if (!opening?.trimStart().startsWith('{')) return undefined;
  return TOOL_DOCUMENTS.find(({ marks }) => marks.every((key) => head.includes(`"${key}":`)));
}

function rowsIn(document: RawRow, { holders, rows, shared = [] }: ToolDocument): unknown[] {
  return [valueAt(document, holders)]
    .flat(Number.POSITIVE_INFINITY)
    .filter(isRecord)
    .flatMap((holder) => {
      const common = Object.fromEntries(Object.entries(holder).filter(([key]) => shared.includes(key)));
      return listOf(holder[rows]).map((row) => (isRecord(row) ? { ...common, ...row } : row));
    });
}

/** Reads the rows inside a tool's documents, and numbers them from 1. An object that is no such document is a row. */
export async function* readDocuments(
  chunks: AsyncIterable<string>,
  kind: ToolDocument,
): AsyncGenerator<RowBatch> {
  const top = kind.holders.split('.')[0] || kind.rows;
  let count = 0;
  for await (const batch of readJsonArray(chunks, MAX_DOCUMENT_LENGTH)) {
    yield batch.flatMap((row) => {
      if ('reason' in row || !(kind.marks[0] in row.raw)) return row;
      if (Array.isArray(row.raw[top])) return rowsIn(row.raw, kind).map((inner) => asRow(inner, ++count));
      const isWhole = kind.marks.every((key) => key in row.raw);
      return isWhole ? { line: row.line, reason: `this file of ${kind.tool} has no "${kind.rows}"` } : row;
    });
  }
}
