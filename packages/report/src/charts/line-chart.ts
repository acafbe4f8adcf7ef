import type { Markish } from '@observablehq/plot';
import { shorten } from '../labels.js';
import type { ArmStyle } from '../page/arm-style.js';
import { type Canvas, MUTED, NARROW, PAPER } from './canvas.js';
import {
  extent,
  horizontalScale,
  type Measured,
  numberTick,
  percentTick,
  roundValues,
  sharedStart,
  spacedTicks,
  visibleInterval,
} from './scales.js';

/** One line of a chart. */
export interface Series extends ArmStyle {
  /** What the legend calls it. */
  readonly name: string;
  readonly points: readonly (Measured & { readonly x: number })[];
}

/** Accuracy against a number. */
export interface LineChart {
  readonly series: readonly Series[];
  readonly xLabel: string;
  /** Whether x is on a logarithmic axis. If it holds 0, that is linear up to the least value above 0. */
  readonly log?: boolean;
  /** The x values are many and arbitrary, so ticks go at round numbers and not at the values. */
  readonly continuous?: boolean;
  /** Values of x to mark with a dotted line. */
  readonly dividers?: readonly number[];
  /** Values of x that the axis must hold, so that charts side by side share it. */
  readonly reach?: readonly number[];
  /** What is plotted, if it is not accuracy. A share is drawn in percent. */
  readonly quantity?: { readonly name: string; readonly share: boolean };
  /** The ends of the accuracy axis. By default they fit the data. */
  readonly domain?: readonly [number, number];
}

const MOST_DOTS = 16;

/** The ends of the vertical axis. */
export function domainOf({ domain, series, quantity }: LineChart): readonly [number, number] {
  return (
    domain ??
    extent(
      series.flatMap(({ points }) => points),
      quantity?.share === false ? Infinity : 1,
    )
  );
}

/** Dashed lines for the start: a grey one where the series agree, and otherwise one for each. */
function startMarks({ Plot }: Canvas, series: readonly Series[]): Markish {
  const dashed = { stroke: MUTED, strokeDasharray: '5 4', strokeWidth: 1.5 };
  const level = sharedStart(series.flatMap(({ points }) => points));
  if (level !== undefined) return Plot.ruleY([level], dashed);
  const starts = new Set(series.map(({ points }) => points.map(({ before }) => before?.toFixed(9)).join()));
  const lines = starts.size === 1 ? [{ ...series[0], color: MUTED }] : series;
  return lines.map(({ points, color }) =>
    Plot.line(points, { ...dashed, x: 'x', y: 'before', stroke: color }),
  );
}

/** Draws lines with their 95% bands, as SVG. */
export function lineChart(canvas: Canvas, chart: LineChart, width: number): string {
  const { Plot, draw } = canvas;
  const series = chart.series.map((line) => ({ ...line, points: line.points.toSorted((a, b) => a.x - b.x) }));
  const all = series.flatMap(({ points }) => points);
  const { name, share } = chart.quantity ?? { name: 'Accuracy', share: true };
  const domain = domainOf(chart);
  const mean = ({ estimate }: Measured): number => estimate.mean;
  const bands = series.map(({ points, color }) =>
    Plot.areaY(points, {
      x: 'x',
      y1: ({ estimate }: Measured) => visibleInterval(estimate, domain)[0],
      y2: ({ estimate }: Measured) => visibleInterval(estimate, domain)[1],
      fill: color,
      fillOpacity: 0.18,
    }),
  );
  const lines = series.map(({ points, color, shape }) => {
    const stride = Math.ceil(points.length / (chart.continuous ? 6 : MOST_DOTS));
    const dotted = points.filter((_, index) => index % stride === 0);
    return [
      Plot.line(points, { x: 'x', y: mean, stroke: color, strokeWidth: 2 }),
      Plot.dot(dotted, {
        x: 'x',
        y: mean,
        fill: color,
        symbol: shape,
        r: 4,
        stroke: PAPER,
        strokeWidth: 0.7,
      }),
    ];
  });
  const rings = series.map(({ points, color }) =>
    Plot.dot(
      points.filter(({ lead }) => lead === 'best'),
      { x: 'x', y: mean, stroke: color, r: 8.5, strokeWidth: 1.5 },
    ),
  );
  const label = shorten(`${chart.xLabel}${chart.log ? ' (log scale)' : ''}`, Math.floor(width / 7));
  const xs = [...all.map(({ x }) => x), ...(chart.dividers ?? []), ...(chart.reach ?? [])];
  const { position, ...scale } = horizontalScale(xs, !!chart.log);
  const ticks = spacedTicks(chart.continuous ? roundValues(xs, !!chart.log) : xs, width - 78, position);
  // A log scale's own tick format would leave some of these ticks blank.
  const xAxis = Plot.axisX(ticks, { text: numberTick, label, labelAnchor: 'center', labelArrow: false });
  return draw({
    width,
    height: width > 1.5 * NARROW ? 320 : 260,
    marginTop: 12,
    marginRight: 12,
    marginBottom: 46,
    marginLeft: 46,
    ariaLabel: `${name} by ${label}`,
    x: {
      ...scale,
      inset: 10,
      domain: chart.reach?.length ? [Math.min(...xs), Math.max(...xs)] : undefined,
    },
    y: {
      domain,
      label: null,
      grid: true,
      ticks: 5,
      tickSize: 0,
      tickFormat: share ? percentTick : numberTick,
    },
    marks: [
      xAxis,
      Plot.ruleX(chart.dividers ?? [], { stroke: MUTED, strokeDasharray: '1 3' }),
      bands,
      startMarks(canvas, series),
      lines,
      rings,
    ],
  });
}
