import { InputError, isInputError } from '@reasonlab/core';
import { printable } from '@reasonlab/core/internal';
import { replyText } from './curation/messages.js';
import type { FieldNames } from './field-names.js';
import { decodeStream } from './formats/decode.js';
import { readJsonLines } from './formats/json-lines.js';
import { jsonOf } from './formats/json-row.js';
import { gradeFields, gradeTrace } from './grade-trace.js';
import { missingGold } from './layout.js';
import { traceReader, withLabelledGolds } from './read-traces.js';
import type { BadRow, Row, RowBatch } from './row.js';
import type { Grader } from './trace.js';

/** The replies to the lines that one piece of input completed. */
export interface StreamReplies {
  /** One line of JSON for each, in order. */
  readonly text: string;
  /** How many of them are errors. */
  readonly errors: number;
}

/** The JSON lines of a stream of UTF-8 bytes, in batches as they arrive. */
export function streamRows(input: AsyncIterable<Buffer>): AsyncIterable<RowBatch> {
  return readJsonLines(decodeStream(input, Buffer.alloc(0)), { skipRemarks: false });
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
