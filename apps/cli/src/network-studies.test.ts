import { loadExperiment } from '@reasonlab/experiment/node';
import { expect, test } from 'vitest';
import { checkCurrent, recordedResults, recordedStudies } from '../../../scripts/studies/records.mjs';
import { expectAgreement } from './claims/agreement.fixture.js';
import { failedEffects } from './claims/check.js';
import { claims } from './claims/claims.js';
import { studyVerdicts } from './claims/verdicts.js';
import { studyFile } from './studies.js';

/** The claimed effects that a record has too few seeds to show. Their pages say "Does not reproduce". */
const NOT_REPRODUCED = {
  'entropy-collapse': ['Both keep much more entropy, and neither is more accurate.'],
  'reward-hacking': ['The lax verifier pays more than the strict one, and teaches much less.'],
  'network-search': [
    'Within 1,000 tokens, rStar is far ahead of voting, and the more so the shorter its sub-questions.',
    'No search beats it, though it costs 14 tokens.',
  ],
};

test.each(recordedStudies())('the record of %s shows its effects, and gets its verdicts', async (name) => {
  const results = await recordedResults(name);
  expect(results.name).toBe(name);
  expect(results.published).toMatch(/arXiv \d{4}\.\d{5}/);
  expect(failedEffects(claims[name], results)).toEqual(NOT_REPRODUCED[name] ?? []);
  expectAgreement(claims[name], results);

  const verdicts = claims[name].effects.filter(({ verdict }) => verdict);
  expect(verdicts.length).toBeGreaterThan(0);
  expect(await studyVerdicts(results)).toHaveLength(verdicts.length);

  const [first] = results.results;
  const passAtK = first.passAtK.map(({ k }) => ({ ...first.passAtK[0], k }));
  const level = results.results.map(({ arm, sweep }) => ({ ...first, passAtK, arm, sweep }));
  expect(
    failedEffects(claims[name], { ...results, results: level }),
    'if all results were alike',
  ).not.toEqual([]);
});

test.each([
  ['a setting', 'train.1.samples', 4],
  ['the seeds', 'seeds', 7],
])('a record is refused after a change to %s', async (_, path, value) => {
  const plan = await loadExperiment(studyFile('first-network'), [{ path, value }]);
  expect(() => checkCurrent(plan)).toThrow('another version of its file or base');
});
