import type { Result, Results, Standing } from '@reasonlab/core';

/** Whether the results have rivals, and enough seeds to say which lead. */
export const isRanked = ({ standings = [] }: Results): boolean => standings.some(({ place }) => place);

/** Looks up a result's standing. It is empty when the results were stored without any. */
export function standingsOf({ results, standings = [] }: Results): (result: Result) => Standing {
  const byResult = new Map(standings.map((standing, index) => [results[index], standing]));
  return (result) => byResult.get(result) ?? {};
}

/** The word that marks a leader in tables and charts. It is empty for any other result. */
export const leadLabel = ({ place = 'behind' }: Standing): string =>
  ({ best: 'best', tied: 'tie', behind: '' })[place];
