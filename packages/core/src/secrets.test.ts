import { expect, test } from 'vitest';
import { withoutAbsolutePaths } from './absolute-paths.js';
import { replaceSecrets, withoutSecrets } from './secrets.js';

test.each([
  ['https://me:p@ss/w0rd@judge.invalid/?key=abc&n=2', 'https://me:REDACTED@judge.invalid/?key=REDACTED&n=2'],
  ['postgres://me:1234@db.invalid:5432/x', 'postgres://me:REDACTED@db.invalid:5432/x'],
  ['https://abc@git.invalid/x', 'https://REDACTED@git.invalid/x'],
  ['http://a.invalid/?v=1&X-Amz-Signature=f0', 'http://a.invalid/?v=1&X-Amz-Signature=REDACTED'],
  ['{use: ./j.mjs, apiKey: sk-1234, n: 2}', '{use: ./j.mjs, apiKey: REDACTED, n: 2}'],
  ['{"use":"j","api_key":"a b"}', '{"use":"j","api_key":"REDACTED"}'],
  ['reward:\n  - use: j\n    token: abc123\n', 'reward:\n  - use: j\n    token: REDACTED\n'],
  ['--set train.0.reward.apiKey=abc', '--set train.0.reward.apiKey=REDACTED'],
  ['401 for sk-FAKE1234567890abcdefghij.', '401 for REDACTED.'],
  ['Authorization: Bearer abc.def', 'Authorization: Bearer REDACTED'],
])('the text %s loses its secret', (text, expected) => {
  expect(withoutSecrets(text)).toBe(expected);
  expect(withoutSecrets(expected)).toBe(expected);
});

test.each([
  { apiKey: 'SECRET' },
  { OPENAI_API_KEY: 'SECRET' },
  { token: 'SECRET' },
  { hfToken: 'SECRET' },
  { key: 'sk-SECRET' },
  { judgeKey: '9f8e7SECRET' },
  { client_secret: 'SECRET' },
  { headers: { Authorization: 'Basic SECRET', 'x-api-key': 'SECRET' } },
  { auth: { user: 'SECRET', pw: 'SECRET' } },
  { sweep: { 'train.0.reward.apiKey': ['SECRET', 'SECRET2'] } },
])('the options %j lose their secret', (options) => {
  const shown = withoutSecrets(options);
  expect(JSON.stringify(shown)).not.toContain('SECRET');
  expect(withoutSecrets(shown)).toEqual(shown);
});

test('what only sounds like a secret stays, in its order', () => {
  const settings = {
    maxTokens: 64,
    tokenizer: 'gpt2',
    key: 'problem_id',
    sortKey: 'info.finalAnswer',
    eosToken: 'END',
    token: '</think>',
    forcedToken: 'Wait',
    paidToken: 'add3',
    secondPass: 'strict',
    apiKeyEnv: 'OPENAI_API_KEY',
    passAt: [1, 8],
    url: 'http://localhost:8080/v1/@me?version=2',
    prompt: 'Secret: keep it.\nThe password is a word, key: the answer follows.',
    none: null,
  };
  expect(JSON.stringify(withoutSecrets(settings))).toBe(JSON.stringify(settings));
});

test('a key of the settings is found where a message repeats it', () => {
  expect(withoutSecrets(['hunter22 is no key of judge'], { use: 'judge', apiKey: 'hunter22' })).toEqual([
    'REDACTED is no key of judge',
  ]);
});

test('a value that holds a secret is replaced whole, by its path', () => {
  const rewards = [{ use: 'j', url: 'https://a.invalid/?key=1', apiKey: 'x', n: 1 }];
  expect(replaceSecrets(rewards, (path) => ({ env: path.join('_') }))).toEqual([
    { use: 'j', url: { env: '0_url' }, apiKey: { env: '0_apiKey' }, n: 1 },
  ]);
});

test.each([
  ['/home/me/my data/a.jsonl', 'a.jsonl'],
  ['C:\\Users\\me\\net\\', 'net'],
  ['file:///home/me/judge.mjs', 'judge.mjs'],
  ['/home/me/a.jsonl:3: 1/2 is no row of "/home/me/b.csv"', 'a.jsonl:3: 1/2 is no row of "b.csv"'],
  ['./data/a.jsonl', './data/a.jsonl'],
  ['https://a.invalid/v1/chat', 'https://a.invalid/v1/chat'],
  ['/no_think 3 /4/5 \\\\boxed{1}', '/no_think 3 /4/5 \\\\boxed{1}'],
])('the path in %s is shared as %s', (text, expected) => {
  expect(withoutAbsolutePaths({ text })).toEqual({ text: expected });
});
