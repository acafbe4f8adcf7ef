import { type Gold, readGold } from '@reasonlab/answers';
import { startGoldCheck } from './gold-choice.js';
import { quotedList } from './golds.js';
import type { Layout } from './layout.js';
import { leftOutColumns } from './left-out-columns.js';
import { describeValue, type Row } from './row.js';

/** What was read from a row. */
interface Reading {
  readonly question: string;
  readonly gold?: Gold;
  readonly completion?: string;
}

/** Watches the rows of a file for signs that they were misread. */
export interface Review {
  add(row: Row, layout: Layout, reading: Reading): void;
  /** @throws `InputError` if only the user can tell which field is the gold. */
  warnings(): string[];
}

/** What holds for a whole column is judged by a file's first rows. */
const SAMPLED_ROWS = 100;
const SHOWN_LINES = 5;

const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)';
/** What a spreadsheet makes of 3/4, of -6 and of a long integer: 04-Mar, (6) and 1.23457E+11. */
const RESPELT = new RegExp(
  String.raw`^(?:\d\d?-${MONTH}(?:-\d\d)?|${MONTH}-\d\d?|\$?\(\$?\d+(?:\.\d+)?\)|-?\d(?:\.\d{1,5})?E\+[1-9]\d)$`,
);
/** What it makes of 3/4 and 3:4 in other settings. In a file about dates, most golds look so. */
const DATE = /^(?:\d\d?[/.]\d\d?[/.]\d{4}|\d{4}-\d\d-\d\d(?:[ T]00:00:00.*)?|\d\d?:\d\d:00(?: [AP]M)?)$/;

const DOUBTS = {
  respelt: 'A spreadsheet may have changed the gold, as it turns 3/4 into 04-Mar and -6 into (6)',
  date: 'The gold is a date or a time, which a spreadsheet may have made of a fraction or a ratio',
  list: 'The gold lists several answers, and is compared as one list',
  none: 'The gold "None" was read as an answer, but may be how Python wrote a missing one',
};

function doubtAbout(gold: string): string | undefined {
  if (RESPELT.test(gold)) return DOUBTS.respelt;
  if (DATE.test(gold)) return DOUBTS.date;
  if (gold === 'None') return DOUBTS.none;
  return quotedList(gold) && DOUBTS.list;
}

/** What is worth a warning if it holds for most rows. */
function patternsOf({ raw }: Row, layout: Layout, { question, gold, completion }: Reading): string[] {
  const patterns = leftOutColumns(raw, layout, question, gold).map(
    (name) =>
      `The column "${name}" looks like part of the question, but was left out. If it is text that goes before the question, name it with --context-field; if it has the options, with --choices-field.`,
  );
  if (gold !== undefined && readGold(gold) === undefined)
    patterns.push(
      `Most golds in "${layout.gold?.name}" state no short answer, so nothing can match them. If another field has the answers, name it with --gold-field.`,
    );
  if ((quotedList(completion)?.length ?? 0) > 1)
    patterns.push(
      `"${layout.completion?.name}" holds lists as text, and each was read as one reply. If they are several replies, rename the column to "completions".`,
    );
  return patterns;
}

/** Starts with no rows seen. */
export function startReview(): Review {
  const doubts = new Map<string, { count: number; places: string[] }>();
  const patterns = new Map<string, number>();
  const filters = new Set<unknown>();
  const golds = startGoldCheck();
  let rows = 0;

  function note(doubt: string, line: number, value?: string): void {
    const found = doubts.get(doubt) ?? { count: 0, places: [] };
    doubts.set(doubt, found);
    if (found.count++ < SHOWN_LINES)
      found.places.push(`line ${line}${value ? ` has ${describeValue(value)}` : ''}`);
  }

  return {
    add(row, layout, reading) {
      if (row.warning) note(row.warning, row.line);
      const gold = typeof reading.gold === 'string' ? reading.gold.trim() : '';
      const doubt = doubtAbout(gold);
      if (doubt) note(doubt, row.line, gold);
      if (layout.completion?.name === 'resps' && filters.size < 2) filters.add(row.raw.filter);
      if (rows++ >= SAMPLED_ROWS) return;
      golds.add(row.raw, layout, reading);
      for (const pattern of patternsOf(row, layout, reading))
        patterns.set(pattern, (patterns.get(pattern) ?? 0) + 1);
    },
    warnings() {
      const common = [...patterns].filter(([, count]) => 2 * count > Math.min(rows, SAMPLED_ROWS));
      const listed = [...doubts]
        .filter(([doubt, { count }]) => doubt !== DOUBTS.date || 2 * count <= rows)
        .map(
          ([doubt, { count, places }]) =>
            `${doubt}: ${places.join(', ')}${count > places.length ? `, and ${count - places.length} more` : ''}.`,
        );
      const repeated =
        'Each reply is in this file once for each value of "filter", and counts that often. Keep the rows of one.';
      return [
        ...golds.warnings(),
        ...common.map(([pattern]) => pattern),
        ...listed,
        ...(filters.size > 1 ? [repeated] : []),
      ];
    },
  };
}
