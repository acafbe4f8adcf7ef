import type { FitComparison, FitSummary, FittedValue } from '@reasonlab/core';
import { printable } from '@reasonlab/core/internal';
import { type Canvas, fullWidth, loadCanvas } from './charts/canvas.js';
import { lineChart } from './charts/line-chart.js';
import { formatTable } from './format-table.js';
import { count, counted, percent, points } from './numbers.js';
import { armStyle, legend } from './page/arm-style.js';
import { type Content, html } from './page/html.js';
import { page, section, table } from './page/shell.js';

type Grid = readonly [header: string[], rows: string[][]];

/** Comparisons along one axis. */
interface Curve {
  readonly title: string;
  readonly axis: string;
  readonly unit: string;
  readonly rows: readonly (FitComparison & { readonly x: number })[];
}

const VERDICTS: Readonly<Record<FitSummary['verdict'], string>> = {
  good: 'Good fit: no test rejects the simulated model.',
  bad: 'Bad fit: the world does not describe this model.',
  inconclusive: 'Inconclusive: the data cannot show whether the world describes this model.',
};
const LINES = ['observed', 'predicted'];

function coverage({ counts }: FitSummary): string[] {
  const { traces, readable, unanswered, steps, labelled, unplaced, missing, extra } = counts;
  return [
    `${counted(traces, 'trace')}: ${count(readable)} readable, ${count(unanswered)} with no final answer.`,
    `${counted(steps, 'step')}: ${count(labelled)} labelled, ${count(unplaced)} unplaced, ${count(missing)} missing; ${count(extra)} extra.`,
  ];
}

function modelBlock({ model: { skill, ...rest }, horizon, decay }: FitSummary): string {
  const skills = Object.entries(skill).map(([name, value]) => `${name}: ${value}`);
  const estimates: Record<string, FittedValue | undefined> = { horizon, decay };
  const lines = Object.entries(rest).map(
    ([name, value]) => `  ${name}: ${value}${estimates[name]?.estimate === null ? ' # not identified' : ''}`,
  );
  return ['student:', `  skill: { ${skills.join(', ')} }`, ...lines].join('\n');
}

function estimateGrid({ skill, horizon, decay }: FitSummary): Grid {
  const cells = ({ estimate, low, high }: FittedValue, digits: number): string[] => [
    estimate?.toFixed(digits) ?? 'unknown',
    low === null || high === null ? '' : `[${low.toFixed(digits)}, ${high.toFixed(digits)}]`,
  ];
  return [
    ['parameter', 'estimate', '95% interval', 'steps'],
    [
      ...Object.entries(skill).map(([name, value]) => [name, ...cells(value, 3), count(value.steps)]),
      ['horizon', ...cells(horizon, 2), ''],
      ['decay', ...cells(decay, 3), ''],
    ],
  ];
}

function checkGrid({ checks }: FitSummary): Grid {
  return [
    ['test', 'chi-square', 'df', 'p', 'result'],
    checks.map(({ name, statistic, degreesOfFreedom, pValue, failed }) =>
      pValue === null
        ? [name, '', '', '', 'too little data']
        : [name, statistic.toFixed(1), `${degreesOfFreedom}`, pValue.toFixed(4), failed ? 'fails' : 'passes'],
    ),
  ];
}

function curves({ byPosition, byDifficulty }: FitSummary): Curve[] {
  const steps = byPosition.map((row) => ({ ...row, x: row.position }));
  const answers = byDifficulty.map((row) => ({ ...row, x: row.steps }));
  return [
    { title: 'Right steps by position', axis: 'position', unit: 'steps', rows: steps },
    { title: 'Correct answers by difficulty', axis: 'steps in the problem', unit: 'answers', rows: answers },
  ].filter(({ rows }) => rows.length > 0);
}

function curveGrid({ axis, unit, rows }: Curve): Grid {
  return [
    [axis, unit, 'predicted', 'observed', '95% interval'],
    rows.map((row) => [
      `${row.x}`,
      count(row.count),
      percent(row.predicted),
      percent(row.observed),
      `[${points(row.low)}, ${points(row.high)}]`,
    ]),
  ];
}

function curveChart(canvas: Canvas, { title, axis, rows }: Curve): Content {
  const observed = rows.map(({ x, observed, low, high }) => ({
    x,
    estimate: { mean: observed, sd: null, low, high },
  }));
  const predicted = rows.map(({ x, predicted: mean }) => ({
    x,
    estimate: { mean, sd: null, low: mean, high: mean },
  }));
  const series = [observed, predicted].map((line, index) => ({
    name: LINES[index],
    ...armStyle(LINES[index], LINES),
    points: line,
  }));
  const quantity = { name: title, share: true };
  return [
    legend({ arms: LINES }, LINES),
    fullWidth((width) => lineChart(canvas, { series, xLabel: axis, quantity, domain: [0, 1] }, width)),
  ];
}

/**
 * A fitted model and how well it fits, for a terminal.
 *
 * @param summary - What `fitModel` of `@reasonlab/world` gives.
 * @param options - Whether ANSI styles are allowed, and the width to fit.
 */
export function formatFitSummary(
  summary: FitSummary,
  options: {
    /** Allows ANSI styles. */
    color?: boolean;
    /** The terminal's columns. */
    width?: number;
  } = {},
): string {
  return [
    coverage(summary).join('\n'),
    formatTable(...estimateGrid(summary), options),
    ...curves(summary).map((curve) => `${curve.title}\n${formatTable(...curveGrid(curve), options)}`),
    formatTable(...checkGrid(summary), options),
    [VERDICTS[summary.verdict], ...summary.reasons.map((reason) => `- ${reason}`)].join('\n'),
    printable(summary.warnings.map((warning) => `Note: ${warning}`).join('\n')),
    modelBlock(summary),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/**
 * A fitted model as one HTML document, with its predictions charted against what was observed.
 *
 * @param summary - What `fitModel` of `@reasonlab/world` gives.
 * @param source - The name of the traces, for the title.
 */
export async function renderFitReport(summary: FitSummary, source: string): Promise<string> {
  const canvas = await loadCanvas();
  const title = `A simulated model for ${source}`;
  const list = (items: readonly string[]): Content =>
    items.length > 0 && html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;
  return page(title, [
    html`<header><p>reasonlab · fit</p><h1>${title}</h1>${coverage(summary).map((line) => html`<p>${line}</p>`)}</header>`,
    section('Verdict', '', [
      html`<p><strong>${VERDICTS[summary.verdict]}</strong></p>`,
      list(summary.reasons),
      table(...checkGrid(summary)),
    ]),
    summary.warnings.length > 0 && section('Warnings', '', list(summary.warnings)),
    section('Model', 'Maximum-likelihood estimates with profile intervals, and a block for an experiment.', [
      table(...estimateGrid(summary)),
      html`<pre>${modelBlock(summary)}</pre>`,
    ]),
    curves(summary).map((curve) =>
      section(curve.title, 'The band is the 95% interval of what was observed.', [
        curveChart(canvas, curve),
        table(...curveGrid(curve)),
      ]),
    ),
  ]);
}
