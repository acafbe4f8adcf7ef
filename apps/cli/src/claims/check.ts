// Holds a study's claim against its results.
//
// A claim is a list of effects. Each is a sentence and a check, `holds`, which asks a `Reader` about the results. One
// that bears on the published finding also has a `verdict`, and `where` that applies. An effect whose check fails is
// shown as "Does not reproduce", in the report and on the study's page.
//
// `lead`, `margin` and `tied` read the comparison that the findings, the table and the charts read: a paired test,
// corrected for every pair of arms at every sweep point. So an arm leads only where the report says so. Compare arms with
// these, never by subtracting scores, and check the words "tie" and "level" with `tied`. Few seeds make most pairs tie.
// For five arms, a lead must be 8.1 standard deviations of the seeds' differences with three seeds, 2.5 with five, and 1.4
// with eight.
import { isDeepStrictEqual } from 'node:util';
import type { Comparison, Result, Results } from '@reasonlab/core';
import { createComparer } from '@reasonlab/experiment/internal';

/** What a check may ask of the results, by arm and swept values. Accuracies are means over seeds, in points. */
interface Reader {
  result(arm: string, ...point: unknown[]): Result;
  score(arm: string, ...point: unknown[]): number;
  /** The mean of any metric, in its own unit. */
  metric(name: string, arm: string, ...point: unknown[]): number;
  /** How far an arm is clearly ahead of a rival: negative if it is clearly behind, and 0 if they tie. */
  lead(arm: string, rival: string, ...point: unknown[]): number;
  /** Whether there is no clear difference between two arms. */
  tied(arm: string, rival: string, ...point: unknown[]): boolean;
  /** How far apart two arms' means are, be that clear or not. It bounds a difference, and names no leader. */
  gap(arm: string, rival: string, ...point: unknown[]): number;
  /** How far training took an arm above the untrained student. */
  gain(arm: string, ...point: unknown[]): number;
  /** An arm's smallest `lead` over any other. It is above 0 only for the arm that the report calls best. */
  margin(arm: string, ...point: unknown[]): number;
}

/** What a study shows, and why. */
export interface Claim {
  readonly effects: readonly {
    readonly verdict?: 'reproduced' | 'contradicted';
    readonly where?: string;
    readonly effect: string;
    holds(read: Reader): boolean;
  }[];
  readonly interpretation: string;
}

/** The one result of an arm at a sweep point, whose values come in the order of the file's axes. */
function resultAt({ name, results, sweep }: Results, arm: string, point: readonly unknown[]): Result {
  const axes = Object.keys(sweep);
  const found = results.find(
    (result) =>
      result.arm === arm &&
      isDeepStrictEqual(
        axes.map((axis) => result.sweep[axis]),
        point,
      ),
  );
  if (!found) throw new Error(`${name} has no result for "${arm}" at ${JSON.stringify(point)}`);
  return found;
}

/** @param compared - Collects the comparisons that are read. */
function reader(results: Results, compared: Comparison[]): Reader {
  const compare = createComparer(results);
  const result: Reader['result'] = (arm, ...point) => resultAt(results, arm, point);
  const score: Reader['score'] = (arm, ...point) => 100 * result(arm, ...point).metrics.accuracy.mean;
  const lead: Reader['lead'] = (arm, rival, ...point) => {
    const [first, second] = [arm, rival].map((name) => results.results.indexOf(result(name, ...point)));
    const comparison = compare(first, second);
    compared.push(comparison);
    return comparison.clear ? 100 * comparison.difference.mean : 0;
  };
  return {
    result,
    score,
    lead,
    // One seed shows neither a lead nor a tie.
    tied: (arm, rival, ...point) => lead(arm, rival, ...point) === 0 && results.seeds > 1,
    gap: (arm, rival, ...point) => Math.abs(score(arm, ...point) - score(rival, ...point)),
    metric: (name, arm, ...point) => result(arm, ...point).metrics[name].mean,
    gain: (arm, ...point) => score(arm, ...point) - 100 * result(arm, ...point).metrics.initialAccuracy.mean,
    margin: (arm, ...point) =>
      Math.min(...results.arms.filter((rival) => rival !== arm).map((rival) => lead(arm, rival, ...point))),
  };
}

/** An effect, held against some results. */
export interface CheckedEffect extends Omit<Claim['effects'][number], 'holds'> {
  readonly shown: boolean;
  /** The comparisons of arms that its check read. */
  readonly compared: readonly Comparison[];
}

/** Each effect of a claim, and whether the results show it. */
export function checkClaim({ effects }: Claim, results: Results): CheckedEffect[] {
  return effects.map(({ holds, ...effect }) => {
    const compared: Comparison[] = [];
    return { ...effect, shown: holds(reader(results, compared)), compared };
  });
}

/** The effects of a claim that the results do not show. */
export function failedEffects(claim: Claim, results: Results): string[] {
  return checkClaim(claim, results).flatMap(({ shown, effect }) => (shown ? [] : effect));
}
