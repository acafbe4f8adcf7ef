import { InputError, isInputError } from '@reasonlab/core';
import { messageOf, printable, startDecoding } from '@reasonlab/core/internal';
import { replyText } from './curation/messages.js';
import type { FieldNames } from './field-names.js';
import { jsonOf, parseJsonRow } from './formats/json-row.js';
import { gradeFields, gradeTrace } from './grade-trace.js';
import { missingGold } from './layout.js';
import { traceReader, withLabelledGolds } from './read-traces.js';
import { type BadRow, MAX_ROW_LENGTH, type Row, type RowBatch, TOO_LONG } from './row.js';
import type { Grader } from './trace.js';

/** The replies to the lines that one piece of input completed. */
export interface StreamReplies {
  /** One line of JSON for each, in order. */
  readonly text: string;
  /** How many of them are errors. */
  readonly errors: number;
}

/** The whole lines of a stream, as each piece of it completes some. */
async function* byteLines(input: AsyncIterable<Buffer>): AsyncGenerator<(Buffer | undefined)[]> {
  let [pending, length]: [Buffer[], number] = [[], 0];
  function add(bytes: Buffer): void {
    length += bytes.length;
    if (length <= MAX_ROW_LENGTH) pending.push(bytes);
  }
  /** Undefined stands for a line that is too long. */
  function endLine(): Buffer | undefined {
    const line = length > MAX_ROW_LENGTH ? undefined : Buffer.concat(pending);
    [pending, length] = [[], 0];
    return line;
  }
  for await (const chunk of input) {
    const lines = [];
    let start = 0;
    for (let end = chunk.indexOf('\n'); end >= 0; end = chunk.indexOf('\n', start)) {
      add(chunk.subarray(start, end));
      lines.push(endLine());
      start = end + 1;
    }
    add(chunk.subarray(start));
    yield lines;
  }
  yield [endLine()];
}

/** The JSON lines of a stream of UTF-8 bytes, in batches as they arrive. Each is decoded alone, so a bad one spoils no other. */
export async function* streamRows(input: AsyncIterable<Buffer>): AsyncGenerator<RowBatch> {
  let line = 0;
  function rowOf(bytes: Buffer | undefined): RowBatch {
    line++;
    if (!bytes) return [{ line, reason: TOO_LONG }];
    try {
      const text = startDecoding(bytes, { remedy: 'Send it as UTF-8' })(bytes).trim();
      return text === '' || text === '\x1a' ? [] : [parseJsonRow(text.replace(/,$/, ''), line)];
    } catch (error) {
      return [{ line, reason: messageOf(error) }];
    }
  }
  for await (const lines of byteLines(input)) yield lines.flatMap(rowOf);
}

/**
 * Gives a function that reads a line as a row of a file, and gives what it found under the usual names.
 * A list of completions gives lists.
 *
 * @param fields - Overrides detection. A gold is needed, unless its field is turned off.
 */
export function lineReader(fields: FieldNames): (row: Row) => Record<string, unknown> {
  const { layouts, readRow } = traceReader({ fields });
  return (row) => {
    const layout = layouts.of(row.raw);
    const read = readRow(row, row.line - 1);
    if ('reason' in read) throw new InputError(read.reason);
    if (!layout.gold && fields.gold !== '') throw missingGold(layouts, row.raw, fields.gold);
    const traces = withLabelledGolds(read);
    const [{ question, gold, choices, difficulty, sample }] = traces;
    const each = (values: unknown[]): unknown => (sample === undefined ? values[0] : values);
    const written = [layout.completion?.read(row.raw)].flat();
    // A reward may judge the form, so plain text is passed on as the model wrote it.
    const isPlain =
      !layout.thinking &&
      written.length === traces.length &&
      written.every((text, at) => typeof text === 'string' && text.includes(traces[at].completion));
    return {
      id: layout.id?.read(row.raw),
      question,
      gold,
      choices,
      difficulty,
      completion: each(isPlain ? written : traces.map(replyText)),
      truncated: each(traces.map(({ truncated }) => truncated)),
    };
  };
}

/**
 * Grades JSON lines as they arrive, by the rules for a file. Every line that is not blank gets one reply,
 * so a caller can wait for it. Nothing is kept from one line to the next.
 *
 * @param input - UTF-8 bytes.
 * @param options - `fields` overrides detection, and `strict` takes only marked answers.
 */
export async function* gradeStream(
  input: AsyncIterable<Buffer>,
  options: { fields?: FieldNames; strict?: boolean; grader?: Grader } = {},
): AsyncGenerator<StreamReplies> {
  const { layouts, readRow } = traceReader(options);

  function replyTo(row: Row | BadRow): object {
    const { line } = row;
    if ('reason' in row) return { line, error: row.reason };
    let { id } = row.raw;
    try {
      const layout = layouts.of(row.raw);
      if (layout.id) id = layout.id.read(row.raw);
      const traces = readRow(row, line - 1);
      if ('reason' in traces) return { id, line, error: traces.reason };
      // A misnamed gold must not pass for a run of ungradable rows.
      if (!layout.gold && !traces[0].checked) throw missingGold(layouts, row.raw, options.fields?.gold);
      const grades = withLabelledGolds(traces).map((trace) => gradeTrace(trace, options.strict));
      return { id, ...gradeFields(traces[0], grades) };
    } catch (error) {
      if (isInputError(error)) return { id, line, error: error.reason };
      throw error;
    }
  }

  for await (const rows of streamRows(input)) {
    if (rows.length === 0) continue;
    const replies = rows.map(replyTo);
    yield {
      text: printable(replies.map((reply) => `${jsonOf(reply)}\n`).join('')),
      errors: replies.filter((reply) => 'error' in reply).length,
    };
  }
}
