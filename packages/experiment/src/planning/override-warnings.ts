import { isRecord } from '@reasonlab/core/internal';
import { isOverridden, type Override, valueAt } from './overrides.js';
import type { Settings } from './schema.js';

/** Maps whose missing keys silently take their defaults. */
const HAS_DEFAULTS = /^(student|evaluate|teachers\.[^.]+|train\.\d+\.problems)$/;

/** Says so when an override puts a map in place of one with other keys, which reads like a change of a few. */
export function replacementWarning(base: unknown, { path, value }: Override): string | undefined {
  if (!HAS_DEFAULTS.test(path) || !isRecord(value)) return undefined;
  const old = valueAt(base, path);
  const lost = isRecord(old) ? Object.keys(old).filter((key) => !(key in value)) : [];
  if (lost.length === 0) return undefined;
  const example = `${path}.${Object.keys(value)[0] ?? lost[0]}`;
  return `An override replaces all of \`${path}\`, which resets ${lost.join(', ')}. To change one key, use a path such as \`${example}\`.`;
}

/** Says so when every variant overwrites what the caller set. */
export function shadowWarning(
  { path }: Override,
  variants: readonly (readonly Override[])[],
): string | undefined {
  const shadowed = variants.every((overrides) => isOverridden(path, overrides));
  return shadowed
    ? `Setting \`${path}\` had no effect, because an arm or the sweep replaces it in every result.`
    : undefined;
}

/** Says so when a rule's `learningRate` is varied, and its `horizonLearningRate` is left behind. */
export function loneRateWarning(varied: readonly Override[], { train }: Settings): string | undefined {
  for (const [index, { rule }] of train.entries()) {
    const varies = (option: string): boolean =>
      varied.some(({ path }) => path === `train.${index}.rule.${option}`);
    if (
      isRecord(rule) &&
      'horizonLearningRate' in rule &&
      varies('learningRate') &&
      !varies('horizonLearningRate')
    )
      return `\`train.${index}.rule.learningRate\` varies while \`horizonLearningRate\` stays fixed, which can favour one rule. \`train.${index}.optimizer.learningRate\` moves both.`;
  }
  return undefined;
}
