import { rstarReference, single } from '@reasonlab/search';
import { expect, it } from 'vitest';
import { createClient, customizePrompts, solveQuestion } from './index.js';
import { parseMove, prefixOf, situationOf } from './moves.js';
import { startServer } from './server.fixture.js';

const QUESTION = 'A pen costs $1.50. What do 2.5 pens cost?';
const parse = (task, text, path = [], cutOff = false) => parseMove(task, { text, cutOff }, QUESTION, path);
const pathOf = (...moves) => moves.reduce((path, [task, text]) => path.concat(parse(task, text, path)), []);

it('casts no vote for a reply that only repeats the question', () => {
  expect(parse('finish', QUESTION.replace('?', '.'))).toBeNull();
  expect(parse('finish', `${QUESTION} They cost $3.75.`)).toMatchObject({ answer: '3.75' });
});

it('abstains on what is cut off or is not what was asked for', () => {
  expect([
    parse('finish', 'The answer is 3.', [], true),
    parse('finish', 'There is no way to work this out from what we are told.'),
    parse('ask', 'It is 3.'),
  ]).toEqual([null, null, null]);
});

it('finds the final sub-question without splitting a decimal', () => {
  const finals = ['What do 2.5 pens cost?', 'Finally, how much is that?', 'What do 5 pens cost?'].map(
    (text) => parse('ask', text).final,
  );
  expect(finals).toEqual([true, true, false]);
});

it('ends at a step only when it states the answer', () => {
  expect([parse('step', 'Two cost 3.').final, parse('step', 'So the answer is $3.75.')]).toMatchObject([
    false,
    { final: true, content: { stated: expect.stringContaining('3.75') } },
  ]);
});

it('renders the whole path, with a re-answer in place of the answer', () => {
  const path = pathOf(
    ['rephrase', '- A fact.\nFind: x'],
    ['ask', 'Two pens?'],
    ['answer', 'The answer is 2.'],
    ['answer', 'The answer is 3.'],
    ['step', 'Half more.'],
  );
  expect(situationOf(QUESTION, path, 'finish')).toEqual({
    question: '- A fact.\nFind: x',
    work: 'Two pens?\nThat gives 3.\nHalf more.',
  });
  expect(situationOf(QUESTION, path.slice(0, 3), 'answer')).toMatchObject({
    work: '',
    subquestion: 'Two pens?',
  });
});

it('never shows the discriminator the answer', () => {
  const path = pathOf(['finish', 'One is 1.50. Two are 3.\nThe answer is 3.75. I hope that helps.']);
  expect([0.3, 1].map((share) => prefixOf(path, share)[0].content.text)).toEqual([
    'One is 1.50.',
    'One is 1.50.\nTwo are 3.',
  ]);
});

it.each(['chat', 'completion'])('drives all five actions and a second model over the %s API', async (api) => {
  const [first, second] = [await startServer(), await startServer()];
  const [model, discriminator] = [first, second].map(({ url }) =>
    createClient({ baseUrls: [url], model: 'm' }),
  );
  const search = rstarReference.create({ rollouts: 6, votes: 2, finalVotes: 2 });
  const { answer, tree } = await solveQuestion(
    { id: '0', question: QUESTION, gold: 'GOLDEN' },
    { model, discriminator, search, api },
  );
  expect([answer, new Set(tree.nodes.map(({ action }) => action)).size]).toEqual(['7', 6]);
  expect(JSON.stringify(first.requests)).not.toContain('GOLDEN');
  expect([...new Set(second.requests.map(({ body }) => body.temperature))]).toEqual([1]);
});

it('takes prompts from a file, and refuses a misspelt one', async () => {
  const { url, requests } = await startServer();
  const prompts = customizePrompts({ finish: { instruction: 'Rechne.', examples: [] } });
  await solveQuestion(
    { id: '0', question: 'Q' },
    { model: createClient({ baseUrls: [url], model: 'm' }), search: single.create(), prompts },
  );
  expect(requests[0].body.messages).toEqual([{ role: 'user', content: 'Rechne.\n\nQuestion: Q\nSolution:' }]);
  expect(() => customizePrompts({ finsh: {} })).toThrow('did you mean "finish"');
});
