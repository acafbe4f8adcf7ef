import type { Results } from '@reasonlab/core';
// These are no package's exports. Sharing their source gives the table and the JSON the CLI's format.
import { jsonText } from '@reasonlab/core/internal';
import { renderCharts } from '@reasonlab/report';
import { describeStart, distinctWarnings, explainColumns, resultColumns } from '@reasonlab/report/internal';
import type { Chart, Inputs, StudyView } from './protocol.js';

/** Formats results, so that the page has only to show them. */
export function viewStudy(results: Results): StudyView {
  const columns = resultColumns(results);
  return {
    heading: results.question ?? results.name,
    start: describeStart(results),
    findings: results.findings,
    warnings: distinctWarnings(results),
    columns: columns.map(({ title, numeric }) => ({ title, numeric })),
    rows: results.results.map((result) => columns.map(({ cell }) => cell(result))),
    tableNote: explainColumns(results),
    json: jsonText(results),
  };
}

export async function drawCharts({ json, width, theme }: Inputs['charts']): Promise<Chart[]> {
  const charts = await renderCharts(JSON.parse(json), { width, theme });
  return charts.map(({ name, title, svg }) => ({
    name,
    title,
    url: `data:image/svg+xml,${encodeURIComponent(svg)}`,
  }));
}
