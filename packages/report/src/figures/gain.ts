import { MUTED } from '../charts/canvas.js';
import { shorten } from '../labels.js';
import { signedPoints } from '../numbers.js';
import type { Context } from '../sections/context.js';
import { stagesRun } from '../stages.js';
import type { Figure } from './figure.js';

// Neither is the colour of an arm.
const PARTS = [
  { metric: 'skillGain', label: 'from skill', color: 'var(--skill, #46517a)' },
  { metric: 'horizonGain', label: 'from horizon', color: 'var(--horizon, #a9b4d6)' },
] as const;

// In pixels: an arm's label and bar, and the axis.
const ROW = 44;
const AXIS = 46;

/** Each arm's gain from training, as a bar of what came from skill and what from horizon. */
export function gainFigure({ canvas: { Plot, draw }, detailed }: Context): Figure | undefined {
  const rows = detailed
    .filter((result) => stagesRun(result).length > 0 && result.metrics.skillGain)
    .map(({ arm, metrics }, row) => ({
      arm,
      y: row * ROW,
      gains: PARTS.map(({ metric }) => metrics[metric].mean),
    }));
  if (rows.every(({ gains }) => gains.every((gain) => gain === 0))) return undefined;
  const bars = rows.flatMap(({ y, gains }) =>
    gains.map((gain, part) => {
      // Parts of opposite sign both start at zero.
      const start = part > 0 && gain * gains[0] > 0 ? gains[0] : 0;
      return { x1: 100 * start, x2: 100 * (start + gain), y1: y + 23, y2: y + 38, color: PARTS[part].color };
    }),
  );
  const chart = (width: number): string => {
    const labels = rows.map(({ arm, y, gains }) => ({
      name: shorten(arm.replace(/\s+/g, ' '), Math.floor((width - 215) / 7)),
      values: `${signedPoints(gains[0])} skill, ${signedPoints(gains[1])} horizon`,
      y: y + 13,
    }));
    return draw({
      width,
      height: rows.length * ROW + AXIS,
      marginTop: 0,
      marginRight: 10,
      marginBottom: AXIS,
      marginLeft: 10,
      ariaLabel: 'Gain from skill and from horizon',
      x: {
        label: 'points of accuracy',
        labelAnchor: 'center',
        labelArrow: false,
        ticks: width / 90,
        nice: true,
      },
      y: { domain: [rows.length * ROW, 0], axis: null },
      color: { type: 'identity' },
      marks: [
        Plot.rect(bars, { x1: 'x1', x2: 'x2', y1: 'y1', y2: 'y2', fill: 'color' }),
        Plot.ruleX(rows, { x: 0, y1: ({ y }) => y + 21, y2: ({ y }) => y + 40, stroke: MUTED }),
        Plot.text(labels, { text: 'name', y: 'y', frameAnchor: 'left' }),
        Plot.text(labels, { text: 'values', y: 'y', frameAnchor: 'right', fill: MUTED }),
      ],
    });
  };
  return {
    title: 'Where the gain came from',
    note: `What training added to the accuracy of one attempt, by doing each step better (skill) and by lasting more steps (horizon).`,
    arms: [],
    swatches: PARTS,
    panels: [{ draw: chart }],
  };
}
