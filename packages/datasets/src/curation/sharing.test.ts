import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { rowsWhere } from '@reasonlab/core';
import { expect, test } from 'vitest';
import { jsonLines, saved } from '../files.fixture.js';
import { curateFiles, gradeFile } from '../index.js';

const ROWS = jsonLines(
  ...[1, 2].map((n) => ({ question: `${n} + 0?`, completion: `The answer is ${n}.`, gold: n })),
);

function setUp() {
  const input = saved(ROWS);
  const at = (name: string) => join(dirname(input), name);
  return { input, at, read: (name: string) => readFileSync(at(name), 'utf8') };
}

test("the user's train.parquet is refused before a row is read", async () => {
  const { input, at, read } = setUp();
  writeFileSync(at('train.parquet'), 'mine');
  const onProgress = () => expect.unreachable();
  await expect(curateFiles([input], { out: at('./'), onProgress })).rejects.toThrow(
    'no record that `curate`',
  );
  expect([readdirSync(at('.')), read('train.parquet')]).toEqual([['data', 'train.parquet'], 'mine']);
});

test.each(['before', 'during'])(
  'a card that was added to %s the run is kept, and so is the data',
  async (when) => {
    const { input, at, read } = setUp();
    const options = { out: at('train.jsonl') };
    await curateFiles([input], options);
    const rows = read('train.jsonl');
    const edit = () => appendFileSync(at('train.jsonl.card.md'), 'Licence: mine');
    if (when === 'before') edit();
    const again = curateFiles([input], {
      ...options,
      system: 'Be brief.',
      onProgress: when === 'during' ? edit : undefined,
    });
    await expect(again).rejects.toThrow('changed after `curate` wrote it');
    expect([read('train.jsonl'), read('train.jsonl.card.md')]).toEqual([
      rows,
      expect.stringMatching(/mine$/),
    ]);
  },
);

test('graded rows replace earlier graded rows, and nothing else', async () => {
  const { input, at } = setUp();
  await gradeFile(input, { out: at('graded.jsonl') });
  await gradeFile(input, { out: at('graded.jsonl'), strict: true });
  await curateFiles([input], { out: at('train.jsonl') });
  await expect(gradeFile(input, { out: at('train.jsonl') })).rejects.toThrow('no record that `grade`');
});

test('no output has a secret or an absolute path', async () => {
  const { at, read } = setUp();
  const inputs = ['a', 'b'].map((folder) => {
    mkdirSync(at(folder));
    writeFileSync(at(`${folder}/traces.jsonl`), `${ROWS}not JSON\n`);
    return at(`${folder}/traces.jsonl`);
  });
  const spec = {
    use: at('judge.mjs'),
    url: 'https://me:SECRET@judge.invalid/?key=SECRET',
    apiKey: 'sk-SECRET',
  };
  const reason = `${spec.url} did not take ${spec.apiKey}`;
  const product = { needs: [], reason, select: (table) => rowsWhere(table, (row) => row > 0) };
  const summary = await curateFiles(inputs, {
    out: at('d/train.jsonl'),
    rejected: at('d/rejected.jsonl'),
    recipe: [{ name: spec.use, spec, product }],
  });
  const shared = readdirSync(at('d'))
    .map((name) => read(`d/${name}`))
    .join('\n');
  expect(shared + JSON.stringify(summary)).not.toContain('SECRET');
  expect(shared).not.toContain(at('.'));
  expect(shared).toContain('{"use":"judge.mjs","url":"https://me:REDACTED@judge.invalid/?key=REDACTED"');
  expect(summary.mix.map(({ teacher }) => teacher)).toEqual(['a/traces.jsonl', 'b/traces.jsonl']);
});
