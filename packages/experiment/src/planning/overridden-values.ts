// Values in the file that no result uses, because an arm, the sweep or `tune` replaces them in each.
import { isInputError } from '@reasonlab/core';
import { overlaps } from '@reasonlab/core/internal';
import { applyOverride, isOverridden, isWithin, type Override, splitPath, valueAt } from './overrides.js';
import type { Source } from './source.js';

/**
 * Checks each such value by putting it back into the first variant. A bad one is a warning, since the file still runs.
 *
 * @param base - The file's own settings.
 * @param first - The first variant's, after its overrides.
 * @param applied - Each variant's overrides, in the order in which they were applied.
 * @param check - Builds a variant from its settings, and throws if that fails.
 */
export async function overriddenValueWarnings(
  base: Record<string, unknown>,
  first: Record<string, unknown>,
  applied: readonly (readonly Override[])[],
  check: (written: Record<string, unknown>) => Promise<unknown>,
  source?: Source,
): Promise<string[]> {
  const warnings: string[] = [];
  for (const path of new Set(applied.flat().map((override) => override.path))) {
    const value = valueAt(base, path);
    const unused = applied.every((overrides) => isOverridden(path, overrides));
    if (value === undefined || !unused) continue;
    const deeper = applied[0].filter((other) => other.path !== path && isWithin(other.path, path));
    try {
      await check([{ path, value }, ...deeper].reduce(applyOverride, first));
    } catch (error) {
      if (!isInputError(error)) continue;
      const { field = [] } = error.place;
      if (field.length === 0 || !overlaps(field, splitPath(path))) continue;
      const line = source?.lineOf(field);
      warnings.push(
        `${line ? `Line ${line}: ` : ''}\`${field.join('.')}\` is overridden in every result, so it has no effect. It is not valid either: ${error.reason}.`,
      );
    }
  }
  return warnings;
}
