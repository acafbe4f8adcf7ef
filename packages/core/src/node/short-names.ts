import { resolve, sep } from 'node:path';

/** Names for files or folders that tell them apart, and show no more of their paths than that takes. */
export function shortNames(paths: readonly string[]): string[] {
  const pieces = paths.map((path) => resolve(path).split(sep));
  const distinct = new Set(paths.map((path) => resolve(path))).size;
  for (let depth = 1; ; depth++) {
    const names = pieces.map((names) => names.slice(-depth).join('/'));
    if (new Set(names).size === distinct) return names;
  }
}
