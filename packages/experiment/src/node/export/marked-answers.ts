// Rewards on text take only a marked answer, since the rule of the last number pays for repeating or listing numbers.
import type { PartSpec } from '@reasonlab/core';
import { partName } from '@reasonlab/core/internal';

/** Whether the verifier takes an unmarked answer: the rewards include `correct`, and only with `strict: false`. */
export function isLenient(rewards: readonly PartSpec[] = []): boolean {
  const terms = rewards.filter((spec) => partName(spec) === 'correct');
  return terms.length > 0 && terms.every((spec) => typeof spec !== 'string' && spec.strict === false);
}
