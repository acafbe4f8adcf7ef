import {
  type BadRow,
  MAX_ROW_LENGTH,
  REMARK,
  type Row,
  type RowBatch,
  type Skips,
  TOO_LONG,
} from '../row.js';
import { parseJsonRow } from './json-row.js';

/** Reads one JSON object a line. A bad line does not affect the next. */
export async function* readJsonLines(
  chunks: AsyncIterable<string>,
  { skips }: { skips?: Skips } = {},
): AsyncGenerator<RowBatch> {
  let line = 1;
  let pending = '';
  let skipping = false;
  let batch: (Row | BadRow)[] = [];
  function append(text: string): void {
    if (skipping) return;
    pending += text;
    if (pending.length <= MAX_ROW_LENGTH) return;
    batch.push({ line, reason: TOO_LONG });
    [pending, skipping] = ['', true];
  }
  function endLine(): void {
    // Trimming also removes the byte order marks that joined files have in the middle.
    const text = pending.trim();
    const isRow = text !== '' && text !== '\x1a' && !REMARK.test(text);
    if (isRow && skips?.(line)) batch.push({ line, reason: 'it was skipped' });
    else if (isRow) batch.push(parseJsonRow(text.endsWith(',') ? text.slice(0, -1) : text, line));
    pending = '';
    skipping = false;
    line++;
  }
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf('\n'); end >= 0; end = chunk.indexOf('\n', start)) {
      append(chunk.slice(start, end));
      endLine();
      start = end + 1;
    }
    append(chunk.slice(start));
    yield batch;
    batch = [];
  }
  endLine();
  yield batch;
}
