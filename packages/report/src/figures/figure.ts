import type { Result } from '@reasonlab/core';
import type { Canvas } from '../charts/canvas.js';
import { describeCoinciding } from '../charts/coinciding.js';
import { type LineChart, lineChart } from '../charts/line-chart.js';
import type { Legend } from '../page/arm-style.js';
import type { Context } from '../sections/context.js';

/** One chart of a figure. */
export interface Panel {
  readonly caption?: string;
  /** What a reader could miss in it. */
  readonly remark?: string;
  /** Draws the chart as SVG, at a width in pixels. */
  readonly draw: (width: number) => string;
}

/** Charts with their title and legend, which can become a section of the report or an SVG file. */
export interface Figure extends Legend {
  readonly title: string;
  /** How to read it, and what it leaves out. */
  readonly note: string;
  readonly panels: readonly Panel[];
  /** Whether the panels come in twos that belong side by side. */
  readonly paired?: boolean;
}

/** A panel of lines, which says so when some hide each other. */
export function linePanel(canvas: Canvas, chart: LineChart, caption?: string): Panel {
  return { caption, remark: describeCoinciding(chart), draw: (width) => lineChart(canvas, chart, width) };
}

/** One way to draw accuracy, and the results that it has room for. */
export interface Drawing extends Pick<Figure, 'panels' | 'before' | 'swatches'> {
  readonly shown: readonly Result[];
  /** What the intervals look like, if they are drawn. */
  readonly intervals?: 'Bands' | 'Whiskers';
  /** How the leaders are marked, if they are. */
  readonly leaders?: string;
}

/** Defines a figure, or nothing when the experiment has no data for it. */
export type FigureMaker = (context: Context) => Figure | undefined;
