import { join } from 'node:path';
import { describeMoved, guardOutputs, type OutputGuard } from '@reasonlab/core/internal/node';
import { printNote } from './output.js';

/** Guards the files that a command writes into a run folder. */
export function guardRunFolder(
  command: string,
  runFolder: string,
  names: readonly string[],
  inputs: readonly string[] = [],
): OutputGuard {
  const files = names.map((name) => join(runFolder, name));
  return guardOutputs(command, files, {
    inputs,
    runFolder,
    onMoved: (folder) => printNote(describeMoved(folder)),
  });
}
