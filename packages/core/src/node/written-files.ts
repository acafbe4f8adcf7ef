// The record of what commands have written into a folder: one line for each content that a file was given.
import { createHash } from 'node:crypto';
import { appendFileSync, closeSync, existsSync, openSync, readFileSync, readSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** The record's name. It lies beside the files, so that it moves with their folder. */
export const WRITTEN_RECORD = '.reasonlab-written';

/** One content that a command gave a file. */
export interface Writing {
  readonly name: string;
  readonly command: string;
  readonly sha256: string;
}

/** The SHA-256 of a file of any size. */
export function fileDigest(file: string): string {
  const hash = createHash('sha256');
  const chunk = Buffer.allocUnsafe(1 << 20);
  const descriptor = openSync(file, 'r');
  try {
    for (let size = readSync(descriptor, chunk); size > 0; size = readSync(descriptor, chunk))
      hash.update(chunk.subarray(0, size));
  } finally {
    closeSync(descriptor);
  }
  return hash.digest('hex');
}

/** All that was written into a folder. A line that was cut short says nothing. */
export function writingsIn(folder: string): Writing[] {
  const record = join(folder, WRITTEN_RECORD);
  if (!existsSync(record)) return [];
  return readFileSync(record, 'utf8')
    .split('\n')
    .flatMap((line): Writing[] => {
      try {
        return JSON.parse(line) ?? [];
      } catch {
        return [];
      }
    });
}

/** All that was written under this file's name. */
export function writingsOf(file: string): Writing[] {
  return writingsIn(dirname(file)).filter(({ name }) => name === basename(file));
}

/**
 * Notes a content before the file gets it, so that after a kill both the old and the new one are known. Lines are only
 * appended, so processes that share a folder need no lock.
 */
export function noteWriting(file: string, command: string, sha256: string): void {
  if (writingsOf(file).some((known) => known.command === command && known.sha256 === sha256)) return;
  const writing: Writing = { name: basename(file), command, sha256 };
  // The break comes first, to end a line that was cut short.
  appendFileSync(join(dirname(file), WRITTEN_RECORD), `\n${JSON.stringify(writing)}`, { flush: true });
}
