import {
  closeSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { InputError, messageOf, RunError } from '../errors.js';
import { decodeText } from '../text.js';
import { partialPath, removeAbandonedPartials } from './partial-files.js';

const MISTAKES: Readonly<Record<string, string>> = {
  ENOENT: 'no such file or folder',
  EISDIR: 'this is a folder, not a file',
  ENOTDIR: 'a part of this path is a file, not a folder',
  EEXIST: 'a file is in the way of a folder on this path',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EROFS: 'the disk is read-only',
  ENAMETOOLONG: 'the name is too long',
};

/** The system's code for an error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

/** Turns a failure of the file system into an error that names the file and the cause. */
export function fileError(error: unknown, file: string): Error {
  const code = errorCode(error);
  if (code === undefined) return error instanceof Error ? error : new RunError(messageOf(error));
  if (code in MISTAKES) return new InputError(MISTAKES[code], { file });
  const full = ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(code);
  const cause = full ? 'the disk is full. Free some space and run the same command again' : messageOf(error);
  return new RunError(`${file}: ${cause}`, { cause: error });
}

/** Creates a folder and those above it. Node's own recursive mkdir calls a read-only disk "no such file". */
export function makeFolder(folder: string): void {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
  if (dirname(folder) !== folder) makeFolder(dirname(folder));
  try {
    mkdirSync(folder);
  } catch (error) {
    // Another process may just have made it.
    if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
    if (errorCode(error) !== 'ENOENT') throw error;
    throw new InputError(`cannot be created, because ${dirname(folder)} is read-only`, { file: folder });
  }
}

/** Whether anything has this name, if only a link that leads nowhere. */
export function isTaken(file: string): boolean {
  try {
    return lstatSync(file, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    throw fileError(error, file);
  }
}

/** Reads a small text file, such as an experiment, of UTF-8 or of UTF-16 with a byte order mark. */
export function readTextFile(file: string, maxBytes: number = 1 << 20): string {
  try {
    const { size } = statSync(file);
    if (size > maxBytes)
      throw new InputError(`the file has ${size} bytes; the limit is ${maxBytes}`, { file });
    return decodeText(readFileSync(file), file);
  } catch (error) {
    throw fileError(error, file);
  }
}

/**
 * Writes a file whole or not at all, and creates its folder. It replaces whatever is there: a file that a user may have
 * made or edited goes through `guardOutputs`.
 *
 * @param onWhole - Called with the finished draft, before it takes the file's place.
 */
export function writeFileAtomic(
  file: string,
  content: string | Iterable<string | Uint8Array>,
  onWhole?: (draft: string) => void,
): void {
  const draft = partialPath(file);
  let opened = false;
  try {
    makeFolder(dirname(file));
    removeAbandonedPartials(file);
    const descriptor = openSync(draft, 'w');
    opened = true;
    try {
      for (const piece of typeof content === 'string' ? [content] : content) writeFileSync(descriptor, piece);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    onWhole?.(draft);
    renameSync(draft, file);
  } catch (error) {
    if (opened) rmSync(draft, { force: true });
    throw fileError(error, file);
  }
}
