import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import * as core from '@reasonlab/core';
import { InputError, type Part, type PartLoader } from '@reasonlab/core';
import { messageOf } from '@reasonlab/core/internal';
import * as curate from '@reasonlab/curate';
import * as learn from '@reasonlab/learn';
import * as search from '@reasonlab/search';
import * as tasks from '@reasonlab/tasks';
import * as world from '@reasonlab/world';
import * as zod from 'zod';
import { asPart } from '../planning/parts.js';
import { declaredFiles, withData } from './declared-files.js';

/** What a part may import without installing it, so that one file is enough. */
const PROVIDED = {
  '@reasonlab/core': core,
  '@reasonlab/curate': curate,
  '@reasonlab/learn': learn,
  '@reasonlab/search': search,
  '@reasonlab/tasks': tasks,
  '@reasonlab/world': world,
  zod,
};

/** A loader of third-party parts that remembers what it has loaded. */
export interface FilePartLoader {
  readonly load: PartLoader;
  /** Per specifier, a hash of its source and its declared files, so that results of older code are not taken for current ones. */
  readonly hashes: ReadonlyMap<string, string>;
  /** Per specifier that is a path, its file, and then all that it imports by relative path or declares. */
  readonly files: ReadonlyMap<string, readonly string[]>;
}

/** Hashes a file, and all that it imports by relative path. */
function hashSources(
  entry: string,
  locate: (path: string, from: string) => string | undefined,
): { hash: string; files: string[] } {
  const hash = createHash('sha256');
  const files = new Set([entry]);
  for (const file of files) {
    const text = readFileSync(file, 'utf8');
    hash.update(text);
    for (const [, path] of text.matchAll(/(?:from|import|require)\s*\(?\s*['"](\.\.?\/[^'"]+)['"]/g)) {
      const url = locate(path, file);
      if (url?.startsWith('file:')) files.add(fileURLToPath(url));
    }
  }
  return { hash: hash.digest('hex'), files: [...files] };
}

/**
 * Loads parts by file path or package name, in JavaScript or TypeScript. Loading a part runs its code.
 *
 * @param folder - Where paths start, and where packages are looked for.
 */
export function createPartLoader(folder: string): FilePartLoader {
  const hashes = new Map<string, string>();
  const files = new Map<string, readonly string[]>();
  const loaded = new Map<string, Promise<Part<unknown, never> | undefined>>();
  async function load(specifier: string): Promise<Part<unknown, never> | undefined> {
    const { createJiti } = await import('jiti');
    const jiti = createJiti(resolve(folder, 'experiment'), { virtualModules: PROVIDED, fsCache: false });
    const isPath = specifier.startsWith('.') || isAbsolute(specifier) || /\.[cm]?[jt]s$/.test(specifier);
    const local = resolve(folder, specifier);
    const url = jiti.esmResolve(isPath && existsSync(local) ? local : specifier, { try: true });
    if (!url?.startsWith('file:')) {
      if (isPath) throw new InputError(`cannot find "${specifier}"; looked for ${local}`);
      return undefined;
    }
    const file = fileURLToPath(url);
    const sources = hashSources(file, (path, from) =>
      jiti.esmResolve(path, { try: true, parentURL: pathToFileURL(from) }),
    );
    const exported = await jiti
      .import<{ default?: unknown; dataFiles?: unknown }>(file)
      .catch((error: unknown) => {
        throw new InputError(`cannot load "${specifier}": ${messageOf(error).split('\nRequire stack')[0]}`);
      });
    const data = declaredFiles(exported?.dataFiles, file, specifier);
    hashes.set(specifier, withData(sources.hash, data));
    if (isPath) files.set(specifier, [...new Set([...sources.files, ...data.values()])]);
    return asPart(exported?.default ?? exported, specifier);
  }
  return {
    hashes,
    files,
    load(specifier) {
      if (!loaded.has(specifier)) loaded.set(specifier, load(specifier));
      return loaded.get(specifier);
    },
  };
}
