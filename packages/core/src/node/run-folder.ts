import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../errors.js';
import { isRecord } from '../schema.js';
import { readTextFile, writeFileAtomic } from './files.js';
import { fileDigest, noteWriting, writingsOf } from './written-files.js';

/** The name of the file that says what a run folder holds. */
export const MANIFEST = 'run.json';

/** Whether a file is there and has something in it. */
export function hasContent(file: string): boolean {
  return (statSync(file, { throwIfNoEntry: false })?.size ?? 0) > 0;
}

/** A run folder's manifest, or undefined if it has none. */
export function readManifest(folder: string): Record<string, unknown> | undefined {
  const file = join(folder, MANIFEST);
  if (!existsSync(file)) return undefined;
  const text = readTextFile(file, 1 << 26);
  let manifest: unknown;
  try {
    manifest = JSON.parse(text);
  } catch {
    throw new InputError('this file is damaged: it is not JSON', { file });
  }
  if (isRecord(manifest) && manifest.formatVersion === 1) return manifest;
  throw new InputError(
    'this was written by a newer reasonlab, or by something else: its formatVersion is not 1',
    { file },
  );
}

/** Writes a run folder's manifest. The first one also starts the folder's record of written files. */
export function writeManifest(folder: string, text: string): void {
  const file = join(folder, MANIFEST);
  writeFileAtomic(file, text, (draft) => {
    if (!existsSync(file)) noteWriting(file, 'reasonlab', fileDigest(draft));
  });
}

/** Whether a run folder was started without a record of written files, or was copied without it. */
export function predatesRecord(folder: string): boolean {
  const file = join(folder, MANIFEST);
  return existsSync(file) && writingsOf(file).length === 0;
}
