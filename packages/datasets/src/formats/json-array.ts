import { MAX_DEPTH, MAX_ROW_LENGTH, type RowBatch, TOO_DEEP, tooLong } from '../row.js';
import { parseJsonRow } from './json-row.js';

const REST_LOST = '; the rest of the file cannot be read';

interface Scan {
  line: number;
  inList: boolean;
  inRemark: boolean;
  /** The line on which the current row began, or 0 between rows. */
  rowLine: number;
  pending: string;
  depth: number;
  inString: boolean;
  escaped: boolean;
}

/** Moves past what separates rows, and returns where the next one starts. */
function skipSeparators(scan: Scan, chunk: string, from: number): number {
  for (let at = from; at < chunk.length; at++) {
    const character = chunk[at];
    scan.inRemark = character !== '\n' && (scan.inRemark || '`/#'.includes(character));
    if (scan.inRemark) continue;
    if (character === '\n') scan.line++;
    else if (character === (scan.inList ? ']' : '[')) scan.inList = !scan.inList;
    else if (!' ,\t\ufeff\x1a'.includes(character)) return at;
  }
  return chunk.length;
}

/** Returns where the current row ends, or -1 if it goes on past this chunk or is nested too deep. */
function findRowEnd(scan: Scan, chunk: string, from: number): number {
  for (let at = from; at < chunk.length; at++) {
    const character = chunk[at];
    if (character === '\n') {
      if (scan.depth === 0) return at;
      // No JSON string spans lines, so one missing quote need not spoil the rows after it.
      scan.inString = scan.escaped = false;
      scan.line++;
    } else if (scan.escaped) scan.escaped = false;
    else if (character === '"') scan.inString = !scan.inString;
    else if (scan.inString) scan.escaped = character === '\\';
    else if (character === '{' || character === '[') {
      if (++scan.depth > MAX_DEPTH) return -1;
    } else if (scan.depth === 0) {
      if (character === ',' || (character === ']' && scan.inList)) return at;
    } else if ((character === '}' || character === ']') && --scan.depth === 0) return at + 1;
  }
  return -1;
}

function scanChunk(scan: Scan, chunk: string, maxLength: number): RowBatch {
  const batch = [];
  for (let at = 0; at < chunk.length; ) {
    if (scan.rowLine === 0) {
      at = skipSeparators(scan, chunk, at);
      if (at === chunk.length) break;
      scan.rowLine = scan.line;
    }
    const end = findRowEnd(scan, chunk, at);
    scan.pending += chunk.slice(at, end < 0 ? undefined : end);
    if (end < 0 || scan.pending.length > maxLength) break;
    batch.push(parseJsonRow(scan.pending, scan.rowLine));
    Object.assign(scan, { rowLine: 0, pending: '', inString: false, escaped: false });
    at = end;
  }
  return batch;
}

/**
 * Reads a JSON array of objects, or objects that follow one another over several lines. It only finds where
 * each row ends and leaves the parsing to `JSON.parse`, so memory holds one row at a time.
 */
export async function* readJsonArray(
  chunks: AsyncIterable<string>,
  maxLength = MAX_ROW_LENGTH,
): AsyncGenerator<RowBatch> {
  const scan = {
    line: 1,
    inList: false,
    inRemark: false,
    rowLine: 0,
    pending: '',
    depth: 0,
    inString: false,
    escaped: false,
  };
  for await (const chunk of chunks) {
    yield scanChunk(scan, chunk, maxLength);
    if (scan.depth > MAX_DEPTH || scan.pending.length > maxLength) {
      yield [
        { line: scan.rowLine, reason: (scan.depth > MAX_DEPTH ? TOO_DEEP : tooLong(maxLength)) + REST_LOST },
      ];
      return;
    }
  }
  if (scan.rowLine > 0)
    yield [{ line: scan.rowLine, reason: 'this row never ends: the file is cut off or lacks a bracket' }];
  else if (scan.inList)
    yield [{ line: scan.line, reason: 'the list has no closing "]": the file is cut off' }];
}
