// Says whether a network study's claims hold at half and at twice its learning rates.
import { checkClaim } from '../../apps/cli/dist/claims/check.js';
import { claims } from '../../apps/cli/dist/claims/claims.js';
import { otherRates, recordedResults } from './records.mjs';

/** The blocks of a study page's section on that; none for a study that is tuned, or whose arms share their rule and data. */
export async function otherRatesSection(name) {
  if (otherRates(name).length === 0) return [];
  const runs = await Promise.all(['half', undefined, 'twice'].map((rate) => recordedResults(name, rate)));
  const checked = runs.map((results) => checkClaim(claims[name], results));
  const row = (label, cells) => `| ${label} | ${cells.join(' | ')} |`;
  const table = (subject, rows) =>
    [row(subject, ['Half', 'As written', 'Twice']), row('---', ['---:', '---:', '---:']), ...rows].join('\n');
  const percent = ({ metrics }) => `${(100 * metrics.accuracy.mean).toFixed(1)}%`;
  return [
    '## At other learning rates',
    'The arms are not tuned, so the study was also recorded with every learning rate halved, and doubled.',
    table(
      'Accuracy',
      runs[0].arms.map((arm, index) =>
        row(
          arm,
          runs.map(({ results }) => percent(results[index])),
        ),
      ),
    ),
    'Each claim is checked again at each rate. "No" need not mean the opposite: with a few seeds, a small effect may not be clear.',
    table(
      'Do the results show it?',
      checked[0].map(({ effect }, index) =>
        row(
          effect,
          checked.map((effects) => (effects[index].shown ? 'Yes' : 'No')),
        ),
      ),
    ),
  ];
}
