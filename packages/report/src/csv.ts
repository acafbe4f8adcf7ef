import type { Estimate, Results } from '@reasonlab/core';

const STATISTICS = ['mean', 'sd', 'low', 'high'] as const;

function formatField(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'number') return String(value);
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  // A spreadsheet runs text that starts like a formula, even in quotes, unless an apostrophe leads.
  const defused = /^(\s*[-+=@]|[\t\r\n])/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(defused) ? `"${defused.replaceAll('"', '""')}"` : defused;
}

function statistics(estimate: Estimate | undefined): unknown[] {
  return STATISTICS.map((name) => estimate?.[name]);
}

/**
 * Writes results as tidy CSV, with a row per arm, sweep point and metric.
 *
 * The columns are `arm`, each swept path, `metric`, `mean`, `sd`, `low` and `high`, then `differenceMean`,
 * `differenceSd`, `differenceLow` and `differenceHigh` for the paired difference from the first arm. In the
 * rows of `accuracy`, `correctedLow` and `correctedHigh` are that difference's interval as the report shows it. A
 * missing value is an empty field, and a swept list or map is JSON. Text that a spreadsheet would run as
 * a formula gets a leading apostrophe.
 *
 * @param results - What an experiment found.
 */
export function resultsToCsv(results: Results): string {
  const paths = Object.keys(results.sweep);
  const differences = ['differenceMean', 'differenceSd', 'differenceLow', 'differenceHigh'];
  const header = ['arm', ...paths, 'metric', ...STATISTICS, ...differences, 'correctedLow', 'correctedHigh'];
  const line = (row: unknown[]): string => `${row.map(formatField).join(',')}\n`;
  const blocks = results.results.map((result, index) =>
    Object.entries(result.metrics)
      .map(([metric, estimate]) => {
        const corrected =
          metric === 'accuracy' ? results.standings?.[index].againstBaseline?.difference : undefined;
        return line([
          result.arm,
          ...paths.map((path) => result.sweep[path]),
          metric,
          ...statistics(estimate),
          ...statistics(result.difference?.[metric]),
          corrected?.low,
          corrected?.high,
        ]);
      })
      .join(''),
  );
  return line(header) + blocks.join('');
}
