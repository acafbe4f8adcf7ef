// Holds a plan to the settings that a run folder recorded, where the defaults have moved since.
import { isDeepStrictEqual } from 'node:util';
import { forSharing, isRecord } from '@reasonlab/core/internal';
import { stringify } from 'yaml';
import { applyOverride, type Override } from '../planning/overrides.js';
import type { Plan, Variant } from '../planning/plan.js';
import type { PreparedVariant } from '../planning/prepare-variant.js';
import type { VariantOutline } from '../summaries/outline.js';

/** A setting that a folder has at `value`, and that would be `today` in a new one. */
export interface Moved extends Override {
  readonly today: unknown;
}

/** Maps that are read as a whole: a key that is left out of one does not simply take its default. */
const WHOLE = /^(realism|train\.\d+\.optimizer)$/;

const FLOW = { collectionStyle: 'flow', lineWidth: 0 } as const;

const asJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value));

function differences(value: unknown, today: unknown, path = ''): Moved[] {
  if (isDeepStrictEqual(value, today)) return [];
  const lists = Array.isArray(value) && Array.isArray(today) && value.length === today.length;
  if (WHOLE.test(path) || !(lists || (isRecord(value) && isRecord(today)))) return [{ path, value, today }];
  const [stored, fresh] = [value, today] as Record<string, unknown>[];
  return Object.keys({ ...stored, ...fresh }).flatMap((key) =>
    differences(stored[key], fresh[key], path ? `${path}.${key}` : key),
  );
}

/** The plan with the stored settings, and what had to be set for that. Nothing, if they cannot be had. */
export async function withStoredSettings(
  plan: Plan,
  stored: readonly VariantOutline[],
): Promise<{ variants: Variant[]; moved: Moved[] } | undefined> {
  if (stored.length !== plan.variants.length) return undefined;
  const [variants, moved]: [Variant[], Moved[]] = [[], []];
  for (const [index, { settings, tuning }] of stored.entries()) {
    const prepared: PreparedVariant[] = [];
    for (const [candidate, fresh] of plan.variants[index].prepared.entries()) {
      const wanted = asJson(tuning?.candidates[candidate].settings ?? settings);
      const gapsOf = (one: PreparedVariant): Moved[] => differences(wanted, asJson(forSharing(one.settings)));
      const gaps = gapsOf(fresh);
      const pinned =
        gaps.length === 0 ? fresh : await plan.prepare(gaps.reduce(applyOverride, fresh.written));
      if (gapsOf(pinned).length > 0) return undefined;
      prepared.push(pinned);
      moved.push(...gaps);
    }
    variants.push({ ...plan.variants[index], settings, tuning, prepared });
  }
  return { variants, moved };
}

function describe({ path, value, today }: Moved): string {
  if (path === 'realism')
    return `\`realism: ${isDeepStrictEqual(value, {}) ? 'ideal' : stringify(value, FLOW).trim()}\``;
  const [then, now] = [value, today].map((one) =>
    isRecord(one) && 'learningRate' in one
      ? `${one.schedule} rate of ${Number(Number(one.learningRate).toPrecision(3))}`
      : (JSON.stringify(one) ?? 'none'),
  );
  return WHOLE.test(path)
    ? `\`${path}\` with a ${then} (today a ${now})`
    : `\`${path}: ${then}\` (today ${now})`;
}

/** Tells the user which of today's defaults a folder does not use. */
export function movedDefaultsNote(moved: readonly Moved[]): string {
  const firstAtEachPath = new Map(moved.toReversed().map((one) => [one.path, one]));
  const list = [...firstAtEachPath.values()].map(describe).sort().join('; ');
  return `This folder goes on with the settings that it was started with, which are no longer the defaults: ${list}. For today's defaults, choose a new folder with --out.`;
}
