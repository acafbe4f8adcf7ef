// The user's questions and traces, read and written as `curate` does.
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, extname, join } from 'node:path';
import { InputError, type Random } from '@reasonlab/core';
import {
  type CurateOptions,
  type CurateSummary,
  curateFiles,
  readRows,
  readTraces,
  type Trace,
  writeRows,
} from '@reasonlab/datasets';
import { goldText, promptOf } from '@reasonlab/datasets/internal';
import type { ModelOptions } from './model-options.js';
import type { Remarks } from './recipe.js';

type Reading = Pick<ModelOptions, 'fields' | 'encoding'>;

/** One turn of a prompt. */
export interface Message {
  readonly role: string;
  readonly content: string;
}

/** A question, once however many traces the file has of it. */
export interface Question extends Pick<Trace, 'question' | 'gold' | 'choices' | 'difficulty'> {
  readonly prompt: readonly Message[];
  /** The bare answer, if the gold can be read. */
  readonly answer?: string;
  /** Whether a trace of it has thinking. */
  readonly hasThinking: boolean;
}

/** The same for copies of a question that differ only in case and spacing. */
export const keyOf = ({ question }: { question: string }): string =>
  question.trim().replace(/\s+/g, ' ').toLowerCase();

/** The traces of a file, batch by batch. A bad row stops the export. */
export async function* tracesIn(
  file: string,
  { fields, encoding }: Reading,
  { note }: Remarks,
): AsyncGenerator<readonly Trace[]> {
  const stream = readTraces(file, { fields, encoding, needQuestion: true, needReply: false });
  for await (const { traces, badRows } of stream) {
    if (badRows.length > 0) throw new InputError(badRows[0].reason, { file, line: badRows[0].line });
    yield traces;
  }
  for (const warning of stream.warnings ?? []) note([basename(file)], warning);
}

/** A file's questions, in the file's order. */
export async function readDistinct(file: string, reading: Reading, remarks: Remarks): Promise<Question[]> {
  const questions = new Map<string, Question>();
  for await (const traces of tracesIn(file, reading, remarks))
    for (const trace of traces) {
      const [key, { question, gold, choices, difficulty }] = [keyOf(trace), trace];
      if (questions.get(key)?.answer === undefined)
        questions.set(key, {
          question,
          gold,
          choices,
          difficulty,
          prompt: promptOf(trace),
          answer: goldText(trace),
          hasThinking: Boolean(trace.thinking),
        });
    }
  if (questions.size === 0) throw new InputError('the file has no questions', { file });
  const unread = questions.size - gradable([...questions.values()]).length;
  if (unread > 0)
    remarks.note(
      [basename(file)],
      `${unread} of its ${questions.size} questions have no readable gold, so they serve only for SFT.`,
    );
  return [...questions.values()];
}

export const gradable = (questions: readonly Question[]): Question[] =>
  questions.filter(({ answer }) => answer !== undefined);

export function shuffled<Item>(items: readonly Item[], random: Random): Item[] {
  return items
    .map((item) => ({ item, rank: random.uniform() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

async function* rewritten(
  file: string,
  rewrite: (row: Record<string, unknown>) => object,
): AsyncGenerator<object[]> {
  for await (const rows of readRows(file))
    yield rows.flatMap((row) => ('raw' in row ? rewrite(row.raw) : []));
}

/**
 * Writes rows to `out` as `curate` would from a file of them, without its card. Gives nothing if there are no rows.
 *
 * @param rewrite - Changes each row of a JSON Lines file once it is curated, unseen by the strategies.
 */
export async function curateRows(
  rows: Parameters<typeof writeRows>[1],
  out: string,
  options: Omit<CurateOptions, 'out'>,
  rewrite?: (row: Record<string, unknown>) => object,
): Promise<CurateSummary | undefined> {
  const scratch = mkdtempSync(join(tmpdir(), 'reasonlab-'));
  try {
    const [input, curated] = [join(scratch, 'questions.jsonl'), join(scratch, `curated${extname(out)}`)];
    if ((await writeRows(input, rows)) === 0) return undefined;
    const summary = await curateFiles([input], { ...options, out: curated });
    if (summary.outputs.train.rows === 0) return summary;
    if (rewrite) await writeRows(out, rewritten(curated, rewrite));
    else cpSync(curated, out);
    return summary;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
