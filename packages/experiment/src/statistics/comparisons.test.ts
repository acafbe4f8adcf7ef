import { expect, it } from 'vitest';
import { createComparer } from './comparisons.js';
import { rankResults } from './standings.js';
import { criticalT } from './student-t.js';
import { estimate } from './tally.js';

/** Arms with these accuracies on their seeds. With `count`, they are a network's right answers to that many problems. */
function rank(arms, count = undefined) {
  const results = Object.entries(arms).map(([arm, accuracyBySeed]) => ({
    arm,
    accuracyBySeed,
    metrics: { accuracy: estimate(accuracyBySeed), ...(count && { greedyAccuracy: estimate([0]) }) },
    settings: { evaluate: { count } },
  }));
  const scores = { arms: Object.keys(arms), results };
  return rankResults(scores, createComparer(scores));
}

it('has the quantiles of a t table, far into the tail', () => {
  expect(criticalT(4, 0.005)).toBeCloseTo(5.598, 3);
  expect(criticalT(2, 0.001)).toBeCloseTo(31.599, 3);
  // With one degree of freedom, t is the cotangent of π p / 2.
  expect(criticalT(1, 1e-8) * Math.tan((Math.PI * 1e-8) / 2)).toBeCloseTo(1, 9);
});

it('widens an interval by the same correction as its test', () => {
  // The differences are 4, 5 and 7 points: t = 6.05, between 4.30 for one comparison and 7.65 for three.
  const pair = { a: [0.5, 0.5, 0.5], b: [0.54, 0.55, 0.57] };
  const [alone, amongThree] = [pair, { ...pair, c: [0.1, 0.1, 0.1] }].map((arms) => rank(arms).standings[1]);
  expect(alone).toMatchObject({ place: 'best', againstBaseline: { clear: true } });
  expect(alone.againstBaseline.difference.low).toBeCloseTo(0.05333 - 4.303 * 0.008819, 4);
  expect(amongThree).toMatchObject({ place: 'tied', againstBaseline: { clear: false } });
  expect(amongThree.againstBaseline.difference.low).toBeCloseTo(0.05333 - 7.649 * 0.008819, 4);
});

it('calls no arm best that is clear of the runner-up but not of a third', () => {
  const { standings, comparisons } = rank({
    top: [0.6, 0.6, 0.6],
    second: [0.58, 0.581, 0.579],
    erratic: [0.2, 0.7, 0.6],
  });
  expect(standings.map(({ place }) => place)).toEqual(['tied', 'behind', 'tied']);
  expect(comparisons).toMatchObject([{ first: 0, second: 2, clear: false }]);
});

it('does not take seeds that each differ by four problems of 300 for proof', () => {
  const arms = {
    a: [108, 115, 103].map((right) => right / 300),
    b: [104, 111, 99].map((right) => right / 300),
  };
  expect(rank(arms).comparisons[0].clear, 'exact accuracies').toBe(true);
  expect(rank(arms, 300).comparisons[0].clear).toBe(false);
});
