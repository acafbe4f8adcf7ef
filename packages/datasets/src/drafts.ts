import { closeSync, fsyncSync, openSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import {
  checkNotInput,
  makeFolder,
  partialPath,
  removeAbandonedPartials,
} from '@reasonlab/core/internal/node';
import { checkNotOfRun } from './run-folders.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Throws an `InputError` if `file` is a folder, belongs to a run, or is one of `inputs` under any name. */
export function checkReplaceable(file: string, inputs: readonly string[]): void {
  checkNotInput(file, inputs);
  checkNotOfRun(file);
}

/** Removes `draft` if the process ends, until the returned function removes it and stops watching. */
function removeOnExit(draft: string): () => void {
  const remove = (): void => rmSync(draft, { force: true });
  function release(): void {
    process.off('exit', remove);
    for (const signal of SIGNALS) process.off(signal, onSignal);
    remove();
  }
  function onSignal(signal: NodeJS.Signals): void {
    // A program with its own handler decides whether to end. Without one, the signal must still end it.
    if (process.listeners(signal).some((listener) => listener.name !== onSignal.name)) return;
    release();
    process.kill(process.pid, signal);
  }
  process.on('exit', remove);
  for (const signal of SIGNALS) process.prependListener(signal, onSignal);
  return release;
}

/** An empty hidden file beside an output, which takes its place only when it is whole. */
export interface Draft {
  readonly path: string;
  /** Waits until the draft is on the disk. */
  sync(): void;
  /** Puts the draft in the output's place. */
  publish(): void;
  /** Removes the draft, unless it was published. The end of the process does so too. */
  discard(): void;
}

/** Starts a draft of `file`, and creates its folder. */
export function startDraft(file: string): Draft {
  const existing = statSync(file, { throwIfNoEntry: false });
  const target = existing ? realpathSync(file) : file;
  makeFolder(dirname(target));
  removeAbandonedPartials(target);
  const path = partialPath(target);
  const discard = removeOnExit(path);
  try {
    closeSync(openSync(path, 'w', existing && existing.mode | 0o200));
  } catch (error) {
    discard();
    throw error;
  }
  return {
    path,
    sync() {
      const descriptor = openSync(path, 'r+');
      try {
        fsyncSync(descriptor);
      } finally {
        closeSync(descriptor);
      }
    },
    publish: () => renameSync(path, target),
    discard,
  };
}
