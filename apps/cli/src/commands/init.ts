import { InputError } from '@reasonlab/core';
import { isTaken, readTextFile, writeFileAtomic } from '@reasonlab/core/internal/node';
import { type OutputFlags, printResult } from '../output.js';
import { studyFile } from '../studies.js';

export function init(study: string, flags: OutputFlags & { readonly out: string }): void {
  const file = flags.out;
  // The file is there to be edited, so even an earlier one of `init`'s own stays.
  if (isTaken(file)) throw new InputError('this file exists; choose another with --out', { file });
  writeFileAtomic(file, readTextFile(studyFile(study)));
  const command = process.env.npm_lifecycle_event === 'start' ? 'npm start --' : 'reasonlab';
  printResult(flags, { file }, () => `Wrote ${file}. Edit it, then: ${command} run ${file}`);
}
