import type { Column, TraceTable } from '@reasonlab/core';

/**
 * Which preference pairs to make. `right-wrong` puts a right reply over a wrong one. Where a prompt has no such pair,
 * `no-wrong` also ranks by score but never chooses a wrong reply, and `any` ranks by score whatever the verdict.
 */
export type PairRule = 'no-wrong' | 'right-wrong' | 'any';

export const PAIR_RULES: readonly PairRule[] = ['no-wrong', 'right-wrong', 'any'];

/** How many preference pairs there are of each kind. All but the first kind are ranked by score. */
export interface PairCounts {
  /** The chosen reply is right, and the rejected one wrong. */
  rightOverWrong: number;
  /** Both replies are right. */
  bothRight: number;
  /** The chosen reply is wrong; the rejected one is wrong too, or has no verdict. */
  wrongChosen: number;
  /** The others, in which a reply has no gold or label. */
  ungraded: number;
}

/** The options of `curateFiles` that say which pairs to make. */
export interface PairSettings {
  readonly pairs?: PairRule;
  readonly margin?: number;
  readonly keepTruncated?: boolean;
}

/** Pairs the best with the worst, then the next two, and so on. No row is used twice. */
function pairUp(
  group: readonly number[],
  { correct, score, truncated }: Readonly<Record<'correct' | 'score' | 'truncated', Column>>,
  { pairs, margin = 0, keepTruncated }: PairSettings,
): [number, number][] {
  const mayBeChosen = (row: number): boolean =>
    (keepTruncated || !truncated[row]) && (pairs === 'any' || correct[row] !== 0);
  const scored = group.filter((row) => !Number.isNaN(score[row])).sort((a, b) => score[b] - score[a]);
  const unscored = group.filter((row) => Number.isNaN(score[row]));
  const right = [...scored, ...unscored].filter((row) => correct[row] === 1 && mayBeChosen(row));
  const wrong = [...scored.toReversed(), ...unscored].filter((row) => correct[row] === 0);
  if (right.length > 0 && wrong.length > 0)
    return right.slice(0, wrong.length).map((row, at) => [row, wrong[at]]);
  if (pairs === 'right-wrong') return [];
  // The slack lets 0.3 and 0.1 differ by 0.2 despite binary rounding.
  const isClear = (gap: number): boolean => gap > 0 && gap >= margin * (1 - 1e-9);
  return scored
    .filter(mayBeChosen)
    .map((row, at): [number, number] => [row, scored[scored.length - 1 - at]])
    .filter(([higher, lower]) => isClear(score[higher] - score[lower]));
}

/** Each chosen row, followed by its rejected one. */
export function preferencePairs(table: TraceTable, rows: Uint32Array, settings: PairSettings): Uint32Array {
  const names = ['problem', 'context', 'reply', 'correct', 'score', 'truncated'];
  const [problem, context, reply, correct, score, truncated] = names.map((name) => table.column(name));
  // A pair has one prompt, so its two replies must also share the system prompt and earlier turns.
  const groups = new Map<string, number[]>();
  for (const row of rows) {
    const key = `${problem[row]} ${context[row]}`;
    if (!groups.get(key)?.push(row)) groups.set(key, [row]);
  }
  const pairs = [...groups.values()].flatMap((group) =>
    pairUp(group, { correct, score, truncated }, settings),
  );
  return Uint32Array.from(pairs.filter(([chosen, rejected]) => reply[chosen] !== reply[rejected]).flat());
}

/** Why a row is in no pair. */
export function unpairedReason({ pairs, margin }: PairSettings): string {
  if (pairs === 'right-wrong')
    return 'no reply to the same prompt with the opposite verdict is left to pair it with';
  const reason = `no better or worse reply to the same prompt${margin ? `, by a margin of ${margin},` : ''} is left to pair it with`;
  return pairs === 'any' ? reason : `${reason}, and a wrong or cut-off reply is never chosen`;
}

/** @param rows - As {@link preferencePairs} gives them. */
export function countPairs(table: TraceTable, rows: Uint32Array): PairCounts {
  const correct = table.column('correct');
  const counts = { rightOverWrong: 0, bothRight: 0, wrongChosen: 0, ungraded: 0 };
  for (let at = 0; at < rows.length; at += 2) {
    const [chosen, rejected] = [correct[rows[at]], correct[rows[at + 1]]];
    if (chosen === 0) counts.wrongChosen++;
    else if (Number.isNaN(chosen + rejected)) counts.ungraded++;
    else counts[rejected === 0 ? 'rightOverWrong' : 'bothRight']++;
  }
  return counts;
}

/** The counts as a sentence. */
export function describePairs({ rightOverWrong, bothRight, wrongChosen, ungraded }: PairCounts): string {
  const kinds = [
    `${rightOverWrong} right against wrong`,
    bothRight && `${bothRight} with two right answers`,
    wrongChosen && `${wrongChosen} that prefer a wrong answer`,
    ungraded && `${ungraded} without a gold or label`,
  ];
  return kinds.filter(Boolean).join(', ');
}
