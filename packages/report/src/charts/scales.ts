import type { Estimate } from '@reasonlab/core';

/** An estimate and the value that it started from. */
export interface Measured {
  readonly estimate: Estimate;
  readonly before?: number;
  /** The word for a leader among its rivals. */
  readonly lead?: string;
}

/** The ends of an axis that holds every mean, interval and start, with some room, within 0 and `ceiling`. */
export function extent(values: readonly Measured[], ceiling = 1): [number, number] {
  let least = Infinity;
  let most = -Infinity;
  for (const { estimate, before = estimate.mean } of values) {
    least = Math.min(least, estimate.low ?? estimate.mean, before);
    most = Math.max(most, estimate.high ?? estimate.mean, before);
  }
  const room = Math.max(0.08 * (most - least), 0.01);
  // A wide interval alone does not make a quantity such as KL negative.
  const negative = values.some(({ estimate }) => estimate.mean < 0);
  return [
    negative && ceiling === Infinity ? least - room : Math.max(0, least - room),
    Math.min(ceiling, most + room),
  ];
}

/** The part of an interval that lies on an axis. With few seeds, it can reach past what is possible. */
export function visibleInterval({ mean, low, high }: Estimate, domain: readonly number[]): [number, number] {
  return [Math.max(low ?? mean, domain[0]), Math.min(high ?? mean, domain[1])];
}

/** The one value that everything started from, if there is just one. */
export function sharedStart(values: readonly Measured[]): number | undefined {
  const first = values[0]?.before;
  if (first === undefined) return undefined;
  return values.every(({ before = Infinity }) => Math.abs(before - first) < 1e-9) ? first : undefined;
}

/** A fraction as a percentage with no needless digits. */
export function percentTick(fraction: number): string {
  return `${Number((100 * fraction).toFixed(2))}%`;
}

const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 4 });
const STANDARD = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 4 });

/** A number in few characters. */
export function numberTick(value: number): string {
  return (Math.abs(value) >= 10_000 ? COMPACT : STANDARD).format(value);
}

/** Whether values span a factor of ten and lie more evenly on a logarithmic axis than on a linear one. */
export function suitsLogAxis(values: readonly number[]): boolean {
  const sorted = [...new Set(values)].sort((a, b) => a - b);
  const [least, most] = [sorted[0], sorted[sorted.length - 1]];
  if (sorted.length < 3 || least <= 0 || most < 10 * least) return false;
  const median = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  return median < (Math.sqrt(least * most) + (least + most) / 2) / 2;
}

/** The type of an axis, for Plot, and where it puts a value. */
interface Scale {
  readonly type: 'linear' | 'log' | 'symlog';
  readonly constant?: number;
  readonly position: (value: number) => number;
}

const leastAboveZero = (values: readonly number[]): number =>
  values.reduce((least, value) => (value > 0 ? Math.min(least, value) : least), Infinity);

/** A logarithmic axis has no room for 0, so one that must hold it starts out linear. */
export function horizontalScale(values: readonly number[], log: boolean): Scale {
  if (!log) return { type: 'linear', position: Number };
  if (!values.includes(0)) return { type: 'log', position: Math.log };
  const constant = leastAboveZero(values);
  return { type: 'symlog', constant, position: (value) => Math.log1p(value / constant) };
}

/** Round numbers across the range of some values: 1, 2 and 5 times a power of ten, or even steps of one such. */
export function roundValues(values: readonly number[], log: boolean): number[] {
  const [least, most] = [
    values.reduce((a, b) => Math.min(a, b), Infinity),
    values.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
  const round = Array.from({ length: 60 }, (_, i) => Number(`${[1, 2, 5][i % 3]}e${Math.floor(i / 3) - 6}`));
  const step = round.find((size) => size >= (most - least) / 6) ?? 1;
  const even = Array.from({ length: 7 }, (_, i) => (Math.ceil(least / step) + i) * step);
  const smallest = leastAboveZero(values);
  const inside = (log ? [0, ...round.filter((value) => value >= smallest)] : even).filter(
    (value) => value >= least && value <= most,
  );
  return inside.length > 1 ? inside : [least, most];
}

/** Ticks at the values themselves, leaving out those whose labels would collide. */
export function spacedTicks(
  values: readonly number[],
  pixels: number,
  position: Scale['position'],
): number[] {
  const sorted = [...new Set(values)].sort((a, b) => a - b);
  const span = position(sorted[sorted.length - 1]) - position(sorted[0]);
  const spacing = 14 + 7 * sorted.reduce((longest, value) => Math.max(longest, numberTick(value).length), 0);
  const ticks = sorted.slice(0, 1);
  for (const value of sorted.slice(1)) {
    const distance = (pixels * (position(value) - position(ticks[ticks.length - 1]))) / span;
    if (distance >= spacing) ticks.push(value);
  }
  return ticks;
}
