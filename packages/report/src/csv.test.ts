import { expect, test } from 'vitest';
import { resultsToCsv } from './csv.js';
import { makeResults } from './results.fixture.js';

const metrics = { accuracy: { mean: 0.5, sd: 0.25, low: 0.4, high: 0.6 } };

test('writes a row per result and metric, and negative numbers stay numbers', () => {
  const difference = { accuracy: { mean: -0.1, sd: null, low: null, high: null } };
  const againstBaseline = { difference: { low: -0.3, high: 0.1 } };
  const results = makeResults({
    arms: ['a'],
    sweep: { shift: [-1, [1, 2]] },
    each: { metrics, difference },
  });
  expect(resultsToCsv({ ...results, standings: [{ againstBaseline }, {}] }).split('\n')).toEqual([
    'arm,shift,metric,mean,sd,low,high,differenceMean,differenceSd,differenceLow,differenceHigh,correctedLow,correctedHigh',
    'a,-1,accuracy,0.5,0.25,0.4,0.6,-0.1,,,,-0.3,0.1',
    'a,"[1,2]",accuracy,0.5,0.25,0.4,0.6,-0.1,,,,,',
    '',
  ]);
});

test.each([
  ['say "hi", twice', '"say ""hi"", twice"'],
  ['two\nlines', '"two\nlines"'],
  ['=1+1', "'=1+1"],
  [' @SUM(A1)', "' @SUM(A1)"],
  ['-filter', "'-filter"],
  ['+a,b', `"'+a,b"`],
  ['__proto__', '__proto__'],
])('the name %j stays text', (arm, field) => {
  const csv = resultsToCsv(makeResults({ arms: [arm], sweep: {}, each: { metrics } }));
  expect(csv).toContain(`\n${field},accuracy,0.5,0.25,0.4,0.6,,,,,,\n`);
});
