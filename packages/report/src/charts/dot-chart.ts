import { shorten } from '../labels.js';
import type { ArmStyle } from '../page/arm-style.js';
import { type Canvas, MUTED, PAPER } from './canvas.js';
import { type Measured, sharedStart, visibleInterval } from './scales.js';

/** Estimates that stand together under one label. */
export interface DotGroup {
  readonly label: string;
  readonly dots: readonly (Measured & ArmStyle)[];
}

/** Estimates by category. */
export interface DotChart {
  /** What is measured, for screen readers. */
  readonly title: string;
  readonly groups: readonly DotGroup[];
  readonly domain: readonly [number, number];
  readonly formatTick: (value: number) => string;
  readonly formatValue: (value: number) => string;
  /** How to mark the start: rings on each row, or one dashed line, which needs a shared start. */
  readonly before: 'dashes' | 'ring';
}

// Heights in pixels.
const LABEL = 26;
const GAP = 16;
const ROW = 17;
const AXIS = 30;

// The width to allow for a character of a label, in pixels.
const CHARACTER = 8;

/** Draws a dot and a 95% whisker for each estimate, as SVG. */
export function dotChart({ Plot, draw }: Canvas, chart: DotChart, width: number): string {
  const texts = chart.groups.map(({ label }) =>
    shorten(label.replace(/\s+/g, ' '), Math.floor(width / CHARACTER)),
  );
  const labelWidth = 20 + CHARACTER * Math.max(...texts.map((text) => text.length));
  // Labels that would squeeze the plot stand above their rows.
  const beside = labelWidth < 0.32 * width;
  const marginLeft = beside ? labelWidth : 14;
  let bottom = 0;
  const labels: { text: string; y: number }[] = [];
  const rows: (Measured & ArmStyle & { y: number })[] = [];
  for (const [group, { dots }] of chart.groups.entries()) {
    const top = bottom + (beside ? GAP : LABEL);
    bottom = top + dots.length * ROW;
    labels.push({ text: texts[group], y: beside ? (top + bottom) / 2 : top - 10 });
    rows.push(...dots.map((dot, index) => ({ ...dot, y: top + (index + 0.5) * ROW })));
  }
  const start = chart.before === 'dashes' ? sharedStart(rows) : undefined;
  const estimates = rows.map(({ estimate, before, color, shape, y }) => {
    const [x1, x2] = visibleInterval(estimate, chart.domain);
    const row = [{ x: estimate.mean, x1, x2, y, before }];
    return [
      start === undefined
        ? [
            Plot.ruleY(row, { y: 'y', x1: 'before', x2: 'x', stroke: color, strokeOpacity: 0.3 }),
            Plot.dot(row, { x: 'before', y: 'y', r: 3.5, stroke: MUTED, fill: PAPER }),
          ]
        : null,
      Plot.ruleY(row, { y: 'y', x1: 'x1', x2: 'x2', stroke: color, strokeWidth: 2.5 }),
      Plot.dot(row, { x: 'x', y: 'y', r: 4.5, fill: color, symbol: shape }),
    ];
  });
  const values = rows.map(({ estimate, y }) => ({ text: chart.formatValue(estimate.mean), y }));
  const leads = rows.flatMap(({ lead, y }) => (lead ? { text: lead, y } : []));
  const text = { text: 'text', y: 'y', textAnchor: 'start' } as const;
  return draw({
    width,
    height: bottom + GAP + AXIS,
    marginTop: 0,
    marginRight: leads.length > 0 ? 92 : 58,
    marginBottom: AXIS,
    marginLeft,
    ariaLabel: chart.title,
    x: { domain: chart.domain, label: null, grid: true, ticks: width / 90, tickFormat: chart.formatTick },
    y: { domain: [bottom + GAP, 0], axis: null },
    marks: [
      start === undefined ? null : Plot.ruleX([start], { stroke: MUTED, strokeDasharray: '5 4' }),
      start === undefined ? null : Plot.ruleY(rows, { y: 'y', strokeOpacity: 0.1 }),
      estimates,
      Plot.text(labels, {
        ...text,
        frameAnchor: 'left',
        dx: -marginLeft,
        fill: 'currentColor',
        stroke: PAPER,
      }),
      Plot.text(values, { ...text, frameAnchor: 'right', dx: 12, fill: MUTED }),
      Plot.text(leads, { ...text, frameAnchor: 'right', dx: 60, fontWeight: 600 }),
    ],
  });
}
