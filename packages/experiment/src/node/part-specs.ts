import { type BuiltPart, InputError, isInputError, type PartSpec } from '@reasonlab/core';
import { partSpecSchema, validate } from '@reasonlab/core/internal';
import { readTextFile } from '@reasonlab/core/internal/node';
import { createPartBuilder, type PartKinds } from '../planning/parts.js';
import { parseSource } from '../planning/source.js';
import { createPartLoader } from './load-part.js';

/** Parses a part as a flag gives it: a name, or inline YAML. */
export function parsePartSpec(text: string, flag: string): PartSpec {
  return validate(partSpecSchema, parseSource(text, flag).value, [flag]);
}

/**
 * Builds a built-in or third-party part.
 *
 * @param kind - What sort of part it is, such as `rule` or `search`.
 * @param spec - A name, path or package, alone or with options.
 * @param folder - Where a third-party part's path starts.
 */
export function loadPart<Kind extends keyof PartKinds>(
  kind: Kind,
  spec: PartSpec,
  folder: string = '.',
): Promise<BuiltPart<PartKinds[Kind]>> {
  return createPartBuilder(createPartLoader(folder).load)(kind, spec);
}

/** Like {@link loadPart}, with hashes of the third-party code that went into the part, if any did. */
export async function loadVersionedPart<Kind extends keyof PartKinds>(
  kind: Kind,
  spec: PartSpec,
): Promise<BuiltPart<PartKinds[Kind]> & { readonly version?: string }> {
  const { load, hashes } = createPartLoader('.');
  const built = await createPartBuilder(load)(kind, spec);
  return { ...built, version: [...hashes.values()].join(' ') || undefined };
}

/** Reads a YAML or JSON file through `interpret`, and gives the file and line to any mistake that it finds. */
export async function readSettingsFile<T>(
  file: string,
  interpret: (value: unknown) => T | Promise<T>,
): Promise<T> {
  const source = parseSource(readTextFile(file), file);
  try {
    return await interpret(source.value);
  } catch (error) {
    if (!isInputError(error) || error.place.file !== undefined) throw error;
    throw new InputError(error.reason, {
      ...error.place,
      file,
      line: source.lineOf(error.place.field ?? []),
    });
  }
}
