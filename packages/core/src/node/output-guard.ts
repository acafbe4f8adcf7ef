import { type BigIntStats, existsSync, lstatSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { InputError } from '../errors.js';
import { fileError, isTaken, makeFolder, writeFileAtomic } from './files.js';
import { predatesRecord } from './run-folder.js';
import { fileDigest, noteWriting, writingsOf } from './written-files.js';

/** Writes a command's files. Each method first refuses, with an `InputError`, a file that is not the command's. */
export interface OutputGuard {
  /** Writes a file whole or not at all, and creates its folder. */
  write(file: string, content: string | Iterable<string | Uint8Array>): void;
  /** Call it just before renaming a finished draft onto `file`. */
  admit(file: string, draft: string): void;
  /** Deletes an output of an earlier run, if it is there. */
  remove(file: string): void;
  /** Checks the files again, as after long work and before the first of several is replaced. */
  check(): void;
}

/** What {@link guardOutputs} takes besides the files. */
export interface GuardOptions {
  /** Files that the command reads. */
  readonly inputs?: readonly string[];
  /**
   * The run folder that the outputs are in. If it is older than the record of written files, nothing shows whether they
   * were edited, so they are moved to `earlier/` in it, not refused.
   */
  readonly runFolder?: string;
  /** Hears of the folder to which files were moved, once. */
  readonly onMoved?: (folder: string) => void;
}

/** The path without links, even if its end does not exist yet. */
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? resolve(path) : join(realPath(dirname(path)), basename(path));
}

function statsOf(path: string): BigIntStats | undefined {
  return statSync(path, { bigint: true, throwIfNoEntry: false });
}

function naming<T>(file: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw fileError(error, file);
  }
}

/** Whether two paths lead to one file or folder, through any links. */
export function isSameFile(first: string, second: string): boolean {
  const [a, b] = [first, second].map((path) => naming(path, () => statsOf(path)));
  return a !== undefined && a.ino === b?.ino && a.dev === b.dev;
}

/** Throws an `InputError` if `file` is a folder, or is one of `inputs` under any name. */
export function checkNotInput(file: string, inputs: readonly string[]): void {
  const stats = naming(file, () => statsOf(file));
  if (stats?.isDirectory()) throw new InputError('this is a folder, not a file', { file });
  const same = stats?.isFile() ? inputs.find((input) => isSameFile(file, input)) : undefined;
  if (same !== undefined)
    throw new InputError(`the output would replace the input ${same}; choose another name`, { file });
}

/** Moves a file into `earlier/` in its run folder, or into `earlier-2/` and so on if that has one, and gives that folder. */
function moveAside(file: string, runFolder: string): string {
  const name = relative(runFolder, file);
  let folder = join(runFolder, 'earlier');
  for (let count = 2; existsSync(join(folder, name)); count++) folder = join(runFolder, `earlier-${count}`);
  makeFolder(dirname(join(folder, name)));
  renameSync(realPath(file), join(folder, name));
  return folder;
}

/** What to tell the user when `onMoved` is called. */
export function describeMoved(folder: string): string {
  return `Nothing shows whether this folder's earlier outputs were edited, so they are kept in ${folder}. They may hold keys and passwords: delete them before you share the folder.`;
}

/**
 * Refuses at once any of `files` that is an input, or that holds something other than what `command` wrote there, and
 * gives the means to write them. A missing or empty file, a pipe and a device have nothing to lose.
 *
 * @param command - The name under which the files are recorded, such as `curate`.
 * @param files - Every file that the command may replace or delete.
 */
export function guardOutputs(
  command: string,
  files: readonly string[],
  { inputs = [], runFolder, onMoved }: GuardOptions = {},
): OutputGuard {
  const inherits = runFolder !== undefined && naming(runFolder, () => predatesRecord(runFolder));
  /** Files that were found to be the command's, with the state that they had, so that each is read once. */
  const vouched = new Set<string>();
  let hasMoved = false;

  function judge(file: string): 'replace' | 'move' {
    checkNotInput(file, inputs);
    const stats = statsOf(file);
    if (!stats && isTaken(file))
      throw new InputError('this is a link that leads nowhere; delete it, or write elsewhere', { file });
    if (!stats?.isFile() || stats.size === 0n) return 'replace';
    const state = [file, stats.ino, stats.size, stats.ctimeNs].join('\n');
    if (vouched.has(state)) return 'replace';
    const writings = writingsOf(realPath(file));
    if (inherits && writings.length === 0) return 'move';
    const own = writings.filter((writing) => writing.command === command).map(({ sha256 }) => sha256);
    if (own.length === 0 || !own.includes(fileDigest(file))) {
      const cause =
        own.length > 0
          ? `this file was changed after \`${command}\` wrote it`
          : `this file exists, and there is no record that \`${command}\` wrote it`;
      throw new InputError(`${cause}, so it is not replaced. Move or delete it, or write elsewhere`, {
        file,
      });
    }
    vouched.add(state);
    return 'replace';
  }

  function keep(file: string, folder: string): void {
    const earlier = moveAside(file, folder);
    if (!hasMoved) onMoved?.(earlier);
    hasMoved = true;
  }

  function admit(file: string, draft: string): void {
    const [target, digest] = [realPath(file), fileDigest(draft)];
    if (judge(file) === 'move' && runFolder !== undefined && fileDigest(file) !== digest)
      keep(file, runFolder);
    noteWriting(target, command, digest);
  }

  function remove(file: string): void {
    if (judge(file) === 'move' && runFolder !== undefined) keep(file, runFolder);
    else rmSync(file, { force: true });
  }

  function check(): void {
    for (const file of files) naming(file, () => judge(file));
  }

  check();
  return {
    check,
    admit: (file, draft) => naming(file, () => admit(file, draft)),
    remove: (file) => naming(file, () => remove(file)),
    write(file, content) {
      const isLink = naming(file, () => lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink());
      writeFileAtomic(isLink ? realPath(file) : file, content, (draft) => admit(file, draft));
    },
  };
}
