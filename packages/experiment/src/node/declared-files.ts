// The data that a part's file says it reads, with `export const dataFiles = ['./weights.json']`.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '@reasonlab/core';
import { showValue } from '@reasonlab/core/internal';
import { fileDigest, fileError } from '@reasonlab/core/internal/node';

/** A file, or the files under a folder but for hidden ones, each with its name from `name` on. */
function filesAt(path: string, name: string): [name: string, path: string][] {
  if (!statSync(path).isDirectory()) return [[name, path]];
  return readdirSync(path)
    .filter((entry) => !entry.startsWith('.'))
    .sort()
    .flatMap((entry) => filesAt(join(path, entry), `${name}/${entry}`));
}

/**
 * The paths of the files that a part declares, by name.
 *
 * @param declared - Its `dataFiles` export: files and folders, whose paths start at `source`.
 */
export function declaredFiles(declared: unknown, source: string, specifier: string): Map<string, string> {
  if (declared === undefined) return new Map();
  if (!Array.isArray(declared) || !declared.every((name) => typeof name === 'string'))
    throw new InputError(
      `\`dataFiles\` in "${specifier}" must list the paths that it reads, such as ['./weights.json'], found ${showValue(declared)}`,
    );
  const entries = declared.flatMap((name) => {
    const path = resolve(dirname(source), name);
    if (!existsSync(path))
      throw new InputError(`cannot find "${name}", which "${specifier}" declares; looked for ${path}`);
    try {
      return filesAt(path, name);
    } catch (error) {
      throw fileError(error, path);
    }
  });
  return new Map(entries);
}

/** A part's hash with its data taken in. With no data it stays as it is. */
export function withData(hash: string, data: ReadonlyMap<string, string>): string {
  if (data.size === 0) return hash;
  const digests = [...data].map(([name, path]) => [name, fileDigest(path)]);
  return createHash('sha256')
    .update(JSON.stringify([hash, digests]))
    .digest('hex');
}
