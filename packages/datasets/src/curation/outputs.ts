import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { fileError, guardOutputs, type OutputGuard } from '@reasonlab/core/internal/node';
import { type Draft, startDraft } from '../drafts.js';
import type { Columns, Encoder } from '../formats/encoder-types.js';
import { encoderFor } from '../formats/encoders.js';

/** Takes the rows of a file, each as JSON. */
export interface Sink {
  add(line: string): void;
  finish(): void;
}

/** Text on the disk under a number, so that reordering a file takes no memory. */
export interface Spool {
  put(key: number, text: string): void;
  get(key: number): string;
}

/** Files that appear together, once all of them are whole. */
export interface Outputs {
  /** Names the files, before the work, and refuses one that `curate` did not write or that was edited since. */
  claim(files: readonly string[]): void;
  /** Opens a file of rows, and gives a function that starts it once its columns are known. */
  rows(file: string): (columns: Columns) => Promise<Sink>;
  text(file: string): (text: string) => void;
  /** A scratch file beside `file`, for keys below `size`. */
  spool(file: string, size: number): Spool;
  publish(): void;
  /** Removes whatever was not published. */
  close(): void;
}

function naming<T>(file: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw fileError(error, file);
  }
}

function batched(encoder: Encoder, append: (piece: Uint8Array | string) => void): Sink {
  let lines: string[] = [];
  let length = 0;
  function flush(): void {
    if (lines.length > 0) append(encoder.encode(lines));
    [lines, length] = [[], 0];
  }
  return {
    add(line) {
      lines.push(line);
      length += line.length;
      if (length >= encoder.batchLength) flush();
    },
    finish() {
      flush();
      append(encoder.finish());
    },
  };
}

export function startOutputs(): Outputs {
  const opened: { file: string; draft: Draft; descriptor?: number; isScratch: boolean }[] = [];
  let guard: OutputGuard | undefined;
  function open(file: string, isScratch: boolean = false): number {
    return naming(file, () => {
      const entry: (typeof opened)[number] = { file, draft: startDraft(file), isScratch };
      opened.push(entry);
      entry.descriptor = openSync(entry.draft.path, 'r+');
      return entry.descriptor;
    });
  }
  function appender(file: string, descriptor: number = open(file)): (piece: Uint8Array | string) => void {
    return (piece) => naming(file, () => writeFileSync(descriptor, piece));
  }
  function closeDescriptors(): void {
    for (const entry of opened) {
      if (entry.descriptor !== undefined) closeSync(entry.descriptor);
      entry.descriptor = undefined;
    }
  }
  return {
    claim(files) {
      guard = guardOutputs('curate', files);
    },
    text: (file) => appender(file),
    rows(file) {
      const append = appender(file);
      return async (columns) => batched(await encoderFor(file, columns), append);
    },
    spool(file, size) {
      const descriptor = open(file, true);
      const append = appender(file, descriptor);
      const [starts, lengths] = [new Float64Array(size), new Uint32Array(size)];
      let end = 0;
      return {
        put(key, text) {
          const bytes = Buffer.from(text);
          append(bytes);
          [starts[key], lengths[key]] = [end, bytes.length];
          end += bytes.length;
        },
        get(key) {
          const bytes = Buffer.allocUnsafe(lengths[key]);
          naming(file, () => readSync(descriptor, bytes, 0, bytes.length, starts[key]));
          return bytes.toString();
        },
      };
    },
    publish() {
      closeDescriptors();
      const files = opened.filter(({ isScratch }) => !isScratch);
      for (const { file, draft } of files) naming(file, draft.sync);
      for (const { file, draft } of files) guard?.admit(file, draft.path);
      for (const { file, draft } of files) naming(file, draft.publish);
    },
    close() {
      closeDescriptors();
      for (const { draft } of opened) draft.discard();
    },
  };
}
