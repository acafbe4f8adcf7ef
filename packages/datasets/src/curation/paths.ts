import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '@reasonlab/core';
import { realPath } from '@reasonlab/core/internal/node';
import { checkReplaceable } from '../drafts.js';
import { ENDING } from '../formats/encoders.js';

/** Where a run writes. */
export interface OutputPaths {
  readonly train: string;
  readonly validation?: string;
  readonly rejected?: string;
  readonly card: string;
  /** Whether they make up a data set folder. */
  readonly isFolder: boolean;
}

/** Where the validation rows go. */
export function validationPath({ train, isFolder }: Pick<OutputPaths, 'train' | 'isFolder'>): string {
  return isFolder ? join(dirname(train), 'validation.parquet') : train.replace(ENDING, '.validation$&');
}

function namesFolder(out: string): boolean {
  return /[\\/]$/.test(out) || (!ENDING.test(out) && existsSync(out) && statSync(out).isDirectory());
}

/** Names the outputs, and refuses one that is an input or another output. */
export function planOutputs(
  options: { out: string; validation?: number; rejected?: string },
  inputs: readonly string[],
): OutputPaths {
  const { out, rejected } = options;
  const isFolder = namesFolder(out);
  const [train, card] = isFolder
    ? [join(out, 'train.parquet'), join(out, 'README.md')]
    : [out, `${out}.card.md`];
  const validation = options.validation ? validationPath({ train, isFolder }) : undefined;
  const paths = { train, validation, card, rejected };
  const taken = new Set<string>();
  for (const file of Object.values(paths)) {
    if (file === undefined) continue;
    checkReplaceable(file, inputs);
    if (existsSync(file) && !statSync(file).isFile())
      throw new InputError('an output must be a file, not a pipe or a device', { file });
    const real = realPath(file);
    if (taken.has(real))
      throw new InputError('two outputs would share this file; choose another name', { file });
    taken.add(real);
    if (file !== paths.card && !ENDING.test(file))
      throw new InputError(
        `the name must end in .jsonl, .jsonl.gz or .parquet${file === out ? ', or in / for a folder' : ''}`,
        { file },
      );
  }
  return { ...paths, isFolder };
}

/** Every file that a run writes. */
export function filesOf({ train, validation, rejected, card }: OutputPaths): string[] {
  return [train, validation, rejected, card].filter((file) => file !== undefined);
}
