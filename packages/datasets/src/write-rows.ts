import { createWriteStream, openSync, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { InputError } from '@reasonlab/core';
import { fileError, guardOutputs, type OutputGuard } from '@reasonlab/core/internal/node';
import { checkReplaceable, type Draft, startDraft } from './drafts.js';
import { jsonOf } from './formats/json-row.js';

/** @inline */
type Batches = AsyncIterable<readonly object[]> | Iterable<readonly object[]>;

/** Throws an `InputError` if `file` cannot take JSON Lines, or is one of `inputs` under any name. */
function checkOutput(file: string, inputs: readonly string[] = []): void {
  if (/\.(csv|tsv|parquet|xlsx)(\.gz)?$/i.test(file))
    throw new InputError('the output is JSON Lines; give it a name that ends in .jsonl or .jsonl.gz', {
      file,
    });
  checkReplaceable(file, inputs);
}

async function writeLines(path: string, batches: Batches, gzip: boolean): Promise<number> {
  let count = 0;
  async function* lines(): AsyncGenerator<string> {
    for await (const rows of batches) {
      count += rows.length;
      if (rows.length > 0) yield `${rows.map(jsonOf).join('\n')}\n`;
    }
  }
  const output = createWriteStream(path, { fd: openSync(path, 'w'), highWaterMark: 1 << 20 });
  await (gzip ? pipeline(lines, createGzip(), output) : pipeline(lines, output));
  return count;
}

async function replaceWithRows(file: string, batches: Batches, guard?: OutputGuard): Promise<number> {
  const gzip = /\.gz$/i.test(file);
  let draft: Draft | undefined;
  try {
    const existing = statSync(file, { throwIfNoEntry: false });
    // A pipe or a device is written to, never replaced.
    if (existing && !existing.isFile()) return await writeLines(file, batches, gzip);
    draft = startDraft(file);
    const count = await writeLines(draft.path, batches, gzip);
    draft.sync();
    guard?.admit(file, draft.path);
    draft.publish();
    return count;
  } catch (error) {
    throw fileError(error, file);
  } finally {
    draft?.discard();
  }
}

/**
 * Writes batches of rows as JSON Lines, with gzip if the name ends in `.gz`, and returns how many. The file
 * appears whole or not at all: if `batches` throws or the process ends, an earlier file stays as it was.
 *
 * @param file - The path to write.
 * @param batches - Lists of rows. Each row becomes one line.
 * @param options - `inputs` are the files that must not be replaced.
 */
export async function writeRows(
  file: string,
  batches: Batches,
  options: {
    /** Writing over any of these paths is refused. */
    inputs?: readonly string[];
  } = {},
): Promise<number> {
  checkOutput(file, options.inputs);
  return replaceWithRows(file, batches);
}

/** Like {@link writeRows}, for a command: it replaces only a file that `command` wrote, and that is unchanged since. */
export async function writeOutputRows(
  command: string,
  file: string,
  batches: Batches,
  inputs: readonly string[] = [],
): Promise<number> {
  checkOutput(file, inputs);
  return replaceWithRows(file, batches, guardOutputs(command, [file], { inputs }));
}
