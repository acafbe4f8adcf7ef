import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { formatSolveComparison, renderSolveComparison } from './solve-comparison.js';
import { formatSolveSummary, renderSolveReport } from './solve-report.js';

const run = {
  model: '<b>small</b>',
  method: { use: 'rstar' },
  conditions: { budget: 2000, temperature: 0.3, topP: 1, seed: 0 },
  accuracy: { mean: 1, low: 0.2, high: 1 },
  correct: 1,
};
const cost = { generated: 9, samples: 1, promptTokens: 9 };
const summary = { ...run, questions: 1, noAnswer: 0, graded: 1, cost, replies: {}, failed: [], warnings: [] };
const textOf = (page) => parseHTML(page).document.querySelector('main').textContent;

test('a run and a comparison of runs give the model, budget and temperature', async () => {
  const runs = [{ ...run, name: 'tree', tokens: 9, promptTokens: 9 }];
  const comparison = { questions: 1, runs, differences: [], warnings: [] };
  for (const text of [
    formatSolveSummary(summary),
    textOf(renderSolveReport(summary, [])),
    formatSolveComparison(comparison),
    textOf(await renderSolveComparison(comparison)),
  ]) {
    expect(text).toContain('<b>small</b>');
    expect(text).toContain('budget 2,000 tokens a question, temperature 0.3');
  }
});

test("a node's answer does not run into its count of visits", () => {
  const node = {
    parent: 0,
    action: 'finish',
    answer: '75',
    confidence: 0.5,
    visits: 1,
    value: 1,
    text: '75',
  };
  const tree = { nodes: [{ parent: null, visits: 1 }, node], rollouts: [], chosen: null };
  const question = { question: 'How many?', answer: '75', confidence: 1, tokens: 9, tree };
  const text = textOf(renderSolveReport(summary, [question]));
  expect(text).toContain('→ 75 · 1 visit · value 1.00');
  expect(text).toContain('Answer: 75 · 1 node');
});
