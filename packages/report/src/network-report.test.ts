import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { formatResults } from './format-results.js';
import { renderReport } from './render-report.js';
import { makeResults } from './results.fixture.js';

const exactly = (values) =>
  Object.fromEntries(
    Object.entries(values).map(([name, mean]) => [name, { mean, sd: null, low: null, high: null }]),
  );
const texts = (root, selector) => [...root.querySelectorAll(selector)].map((element) => element.textContent);

/** Three rounds from `start` tokens on. The start of a stage has only what is measured on the student. */
const stage = (rule, start, logged) => ({
  rule,
  funnel: [],
  history: [0, 1, 2].map((round) => ({
    round,
    metrics: exactly({
      generatedSteps: start + 100 * round,
      accuracy: 0.3,
      length: 9,
      entropy: 0.2,
      ...(round > 0 && logged),
    }),
  })),
});

const MARKUP = '<img src=x>';
const reply = (right) => ({
  steps: [
    { text: '+3 5', right: true },
    { text: MARKUP, right },
  ],
  answer: right ? '10' : null,
  correct: right,
});

function networkResults(rewards = {}) {
  const costs = { generatedSteps: 400, spend: 400, generatedTraces: 40, keptTraces: 40 };
  const each = {
    settings: { network: 'base' },
    metrics: exactly({
      ...costs,
      accuracy: 0.5,
      initialAccuracy: 0.2,
      greedyAccuracy: 0.625,
      malformed: 0.01,
      length: 12.34,
      horizon: 3,
    }),
    skill: {},
    examples: [],
    stages: [
      stage('distill', 0, { loss: 2 }),
      stage('grpo', 200, { loss: 0, reward: 0.5, kl: 0.1, ...rewards }),
    ],
    answers: [
      {
        question: 'Add 3 to 2, and double.',
        prompt: '2 +3 *2',
        gold: '10',
        before: reply(false),
        after: reply(true),
      },
    ],
  };
  return makeResults({ arms: ['default'], sweep: {}, seeds: 1, each });
}

const render = async (results) => parseHTML(await renderReport(results)).document;

test("a network's report has its curves and replies, and nothing of the simulator", async () => {
  const document = await render(networkResults());
  expect(texts(document, 'h2')).toEqual([
    'Accuracy',
    'Results',
    'Warnings',
    'Learning curves',
    'Before and after',
    'Accuracy by difficulty',
    'Settings',
  ]);
  const panels = [...document.querySelectorAll('#learning-curves figure')];
  expect(
    panels.map((panel) => [
      texts(panel, 'figcaption')[0],
      panel.querySelectorAll('[aria-label=line] path').length,
    ]),
  ).toEqual([
    ['Accuracy', 1],
    ['Mean reward', 1],
    ['Loss', 2],
    ['Length of a reply, in tokens', 1],
    ['Entropy per token, in nats', 1],
    ["KL from the stage's start", 1],
  ]);
  expect(new Set(texts(document, '#learning-curves [aria-label="x-axis label"]'))).toEqual(
    new Set(['generated tokens']),
  );
  expect(texts(document, '.reply b')).toEqual(['✗ no answer', '✓ 10']);
  expect(texts(document, '.reply mark')).toEqual([`✗ ${MARKUP}`]);
  expect(document.querySelector('img')).toBeNull();
});

test.each([[{ network: 'base' }], [{}]])(
  'rewards of its own stand beside true accuracy, with %j',
  async (settings) => {
    const results = networkResults({ 'reward/length': 9 });
    results.results[0].settings = settings;
    expect(texts(await render(results), '#learning-curves figcaption').slice(0, 2)).toEqual([
      'True accuracy',
      'Mean reward',
    ]);
  },
);

test("a network's table has greedy accuracy, the malformed share and length", () => {
  expect(formatResults(networkResults())).toMatch(
    /accuracy +greedy +malformed +length +traces kept\n.*50\.0% +62\.5% +1\.0% +12\.3 /s,
  );
});

test("what was measured on a budget's last sliver of a batch is not drawn", async () => {
  const history = [0, 100, 200, 300, 400, 403].map((generatedSteps, round) => ({
    round,
    metrics: exactly({ generatedSteps, accuracy: 0.3, ...(round > 0 && { reward: 0.5 }) }),
  }));
  const results = networkResults();
  results.results[0].stages = [{ rule: 'grpo', funnel: [], history }];
  const paths = (await render(results)).querySelectorAll('#learning-curves [aria-label=line] path');
  expect([...paths].map((path) => path.getAttribute('d').split('L').length)).toEqual([6, 4]);
});

test.each([
  [3, 'one standard deviation'],
  [4, '95% intervals'],
])('with %i seeds, the bands of the curves are %s', async (seeds, words) => {
  const document = await render(makeResults({ sweep: {}, seeds }));
  expect(texts(document, '#learning-curves .note')[0]).toContain(words);
  const heights = (mark) =>
    [
      ...document
        .querySelector(`#learning-curves [aria-label=${mark}] path`)
        .getAttribute('d')
        .matchAll(/,([\d.]+)/g),
    ].map(([, y]) => Number(y));
  const [band, line] = [heights('area'), heights('line')];
  // The first arm rises by 7.6 points. The fixture's standard deviation is 3 points, and its interval 1 either way.
  expect((7.6 * Math.abs(band[0] - band.at(-1))) / (line[0] - line.at(-1))).toBeCloseTo(
    seeds === 3 ? 6 : 2,
    1,
  );
});

test('curves start at round 0, also on the logarithmic axis of arms that differ in cost', async () => {
  const results = networkResults();
  const [dear] = results.results;
  const history = dear.stages[0].history.map(({ round, metrics }) => ({
    round,
    metrics: { ...metrics, ...exactly({ generatedSteps: 5 * round }) },
  }));
  const metrics = { ...dear.metrics, ...exactly({ generatedSteps: 10 }) };
  const cheap = { ...dear, arm: 'cheap', metrics, stages: [{ ...dear.stages[0], history }] };
  const document = await render({ ...results, arms: ['default', 'cheap'], results: [dear, cheap] });
  const chart = document.querySelector('#learning-curves svg');
  expect(chart.getAttribute('aria-label')).toContain('log scale');
  const lines = [...chart.querySelectorAll('[aria-label=line] path')].map((path) =>
    path.getAttribute('d').split('L'),
  );
  expect(lines.map(({ length }) => length)).toEqual([5, 3]);
  expect(lines[0][0]).toBe(lines[1][0]);
});

test('a stage that is skipped is not listed, and pass@1 says why it is not the accuracy', async () => {
  const level = { before: 0.2, after: exactly({ pass: 0.4 }).pass };
  const each = { settings: { train: [{ rule: 'distill' }, { rule: 'grpo', rounds: 0 }] } };
  const results = makeResults({ arms: ['a'], sweep: {}, each });
  const [result] = results.results;
  result.stages.push({ rule: 'grpo', funnel: [], history: [] });
  result.passAtK.push({ k: 1, withLuck: level, withoutLuck: level });
  const text = (await render(results)).querySelector('main').textContent;
  expect(text).toContain('stage 1, distill');
  expect(text).not.toContain('grpo');
  expect(text).toContain('pass@1 differs by chance from the accuracy in the table');
});

test('the chart and the table mark the leaders that the standings name', async () => {
  const standings = ['tied', 'behind', 'tied'].map((place) => ({ place }));
  const dots = await render({ ...makeResults({ arms: ['a', 'b', 'c'], sweep: {} }), standings });
  expect(texts(dots, '#results td:nth-child(4)')).toEqual(['tie', '', 'tie']);
  expect(texts(dots, '#accuracy .wide text').filter((text) => text === 'tie')).toHaveLength(2);

  const places = ['tied', 'behind', 'behind', 'tied', 'best', 'best'];
  const lines = await render({ ...makeResults(), standings: places.map((place) => ({ place })) });
  expect(lines.querySelectorAll('#accuracy .wide circle[r="8.5"]')).toHaveLength(2);
});
