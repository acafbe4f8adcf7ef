import { gzipSync } from 'node:zlib';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, test } from 'vitest';
import { allRows, jsonLines, saved } from './files.fixture.js';
import { streamRows } from './grade-stream.js';
import { readRows } from './index.js';

const ROWS = [
  { question: 'Zoé’s €5, "more" }]', answer: '1' },
  { question: 'two\nlines\\', answer: '2' },
];
const CSV = 'question,answer\n"Zoé’s €5, ""more"" }]",1\n"two\nlines\\",2\n';
const bad = (line: number, reason: RegExp) => ({ line, reason: expect.stringMatching(reason) });

describe.each([
  ['JSON Lines', jsonLines(...ROWS).replace('\n', '\n\n'), [1, 3]],
  ['a JSON array', JSON.stringify(ROWS), [1, 1]],
  ['a pretty JSON array', JSON.stringify(ROWS, null, 2), [2, 6]],
  ['pretty objects in a row', ROWS.map((row) => JSON.stringify(row, null, 2)).join('\n'), [1, 5]],
  ['JSON Lines with commas', `// rows\n${jsonLines(...ROWS).replaceAll('\n', ',\n')}`, [2, 3]],
  ['JSON in a code fence', `\`\`\`json\n// a, [b\n${JSON.stringify(ROWS)}\n\`\`\`\n`, [3, 3]],
  ['CSV in a code fence', `\`\`\`csv\n${CSV}\`\`\`\n`, [3, 4]],
  ['CSV', CSV, [2, 3]],
  ['TSV', CSV.replace(/,(?! )/g, '\t'), [2, 3]],
  ['semicolons under a title', `Questions;\nMaths, week 3\n\n${CSV.replace(/,(?! )/g, ';')};\n`, [5, 6]],
])('%s', (_, text, lines) => {
  test.each([
    ['UTF-8', text],
    ['a BOM and CRLF', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['CR', text.replaceAll('\n', '\r')],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['big-endian UTF-16 without a mark', Buffer.from(text, 'utf16le').swap16(), 'utf-16be'],
    ['Windows-1252', Buffer.from(text.replace('’', '\x92').replace('€', '\x80'), 'latin1'), 'windows-1252'],
    ['gzip', gzipSync(text)],
  ])('with %s', async (_name, content, encoding = undefined) => {
    expect(await allRows(content, encoding)).toEqual(ROWS.map((raw, index) => ({ raw, line: lines[index] })));
  });
});

test('rows and characters survive the borders between chunks', async () => {
  const rows = Array.from({ length: 4000 }, (_, id) => ({
    id: `${id}`,
    question: `${'€😀'.repeat(id % 50)}"`,
  }));
  const csv = `id,question\r\n${rows.map(({ id, question }) => `${id},"${question}""\r\n`).join('')}`;
  for (const content of [jsonLines(...rows), JSON.stringify(rows, null, 1), csv])
    expect((await allRows(content)).map(({ raw }) => raw)).toEqual(rows);
});

test('Parquet rows are numbered across row groups', async () => {
  const columnData = [
    { name: 'id', data: [1n, 2n, 9007199254740993n], type: 'INT64' },
    { name: 'question', data: ['a', null, 'c'], type: 'STRING' },
  ];
  const bytes = new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize: 2 }));
  expect(await allRows(bytes)).toEqual([
    { line: 1, raw: { id: 1, question: 'a' } },
    { line: 2, raw: { id: 2, question: null } },
    { line: 3, raw: { id: 9007199254740993n, question: 'c' } },
  ]);
  await expect(allRows(bytes.subarray(0, -20))).rejects.toThrow(/damaged or cut off/);
});

test('large integers keep their digits, and NaN is taken', async () => {
  const [{ raw }] = await allRows('{"a":[-9007199254740993],"b":"NaN 9007199254740993","c":NaN,"d":1e21}');
  expect(raw).toEqual({ a: [-9007199254740993n], b: 'NaN 9007199254740993', c: Number.NaN, d: 1e21 });
});

describe('a bad row is a value with its line', () => {
  const good = (line: number) => ({ line, raw: { id: '1', answer: '2' } });
  const row = '{"id":"1","answer":"2"}';
  test.each([
    [`oops\n${row}\n[1]\n{"id":`, [bad(1, /not valid JSON/), good(2), bad(3, /object/), bad(4, /JSON/)]],
    [`[\n{"id":,},\n7,\n${row},\n{"id"`, [bad(2, /JSON/), bad(3, /found 7/), good(4), bad(5, /never ends/)]],
    [`[${row}`, [good(1), bad(1, /cut off/)]],
    ['id,answer\n1,2,3\n1,2\n1,"2\n1,2\n', [bad(2, /3 cells/), good(3), bad(4, /never closed/), good(5)]],
    [`{"a":${'['.repeat(70)}${']'.repeat(70)}}\n${row}`, [bad(1, /nested deeper/), good(2)]],
  ])('case %#', async (content, expected) => expect(await allRows(content)).toEqual(expected));

  test('past the limits', async () => {
    const long = `{"a":"${'x'.repeat(1 << 24)}"}`;
    expect(await allRows(`${long}\n${row}`)).toEqual([bad(1, /longer than/), good(2)]);
    expect(await allRows('['.repeat(1 << 20))).toEqual([bad(1, /nested deeper/)]);
  });

  test('in gzip that is cut off', async () => {
    const rows = await allRows(gzipSync(`${row}\n`.repeat(50_000)).subarray(0, -30));
    expect([rows[0], rows.at(-1)]).toEqual([good(1), bad(rows.length, /gzip/)]);
  });
});

test.each([
  ['PK\x03\x04rest', /spreadsheet/],
  ['\x01\x02\0\x03', /neither text nor Parquet/],
  ['question,answer,answer\na,1,2', /two columns are named "answer"/],
])('a file that cannot be read names the cause: %#', async (content, cause) => {
  await expect(allRows(content)).rejects.toThrow(cause);
});

describe('a stray quote costs no row in silence', () => {
  const questions = async (content: string) =>
    (await allRows(content)).map(({ raw, line, warning }) =>
      raw ? `${raw.question}${warning ? '!' : ''}` : line,
    );

  test.each([
    ['never closed', 'question,reply,gold\na,"x,1\nb,y,2\n', ['a!', 'b']],
    [
      'closed by a later cell',
      'question,reply,gold\na,"x,1\nb,y,2\nc,"two\nlines, here",3\n',
      ['a!', 'b', 'c'],
    ],
    ['paired with an inch mark', 'question\treply\tgold\na\t"x\t1\nb\t7"\t2\n', ['a!', 'b']],
    ['paired in CSV, which may be meant', 'question,reply,gold\na,"x,1\nb,7",2\nc,y,3\n', ['a!', 'c']],
    ['in a file that is cut off', 'question,gold,reply\na,1,x\nb,2,"First\nSecond', ['a', 3, 4]],
    ['not doubled inside a cell', 'question,reply,gold\na,"He said "hi"\nand left",1\nb,y,2\n', [2, 3, 'b']],
    ['absent, in prose with commas', 'question,reply,gold\na,"x, y\nz, w",2\n', ['a']],
  ])('%s', async (_, content, expected) => expect(await questions(content)).toEqual(expected));

  test('even when it is closed many chunks later', async () => {
    const rows = await allRows(`question,reply,gold\na,"x,1\n${'b,y,2\n'.repeat(60_000)}c,"y, z",3\n`);
    expect([rows.length, rows.at(-1).line, rows.at(-1).raw.reply]).toEqual([60_002, 60_003, 'y, z']);
  });
});

test('a Parquet row group comes in bounded batches, with lists whole across its pages', async () => {
  const rows = Array.from({ length: 300 }, (_, id) => ({
    text: id % 7 === 0 ? null : `${id}`.padEnd(20_000, 'é'),
    list: id % 5 === 0 ? null : Array.from({ length: id % 4 }, (_, at) => `${id} ${at}`),
  }));
  const schema = [
    { name: 'root', num_children: 2 },
    { name: 'text', type: 'BYTE_ARRAY', converted_type: 'UTF8', repetition_type: 'OPTIONAL' },
    { name: 'list', converted_type: 'LIST', repetition_type: 'OPTIONAL', num_children: 1 },
    { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
    { name: 'element', type: 'BYTE_ARRAY', converted_type: 'UTF8', repetition_type: 'OPTIONAL' },
  ];
  const columnData = ['text', 'list'].map((name) => ({ name, data: rows.map((row) => row[name]) }));
  const file = saved(
    new Uint8Array(parquetWriteBuffer({ columnData, schema, rowGroupSize: 300, pageSize: 100 })),
  );
  const batches = [];
  for await (const batch of readRows(file)) batches.push(batch.map(({ raw }) => raw));
  expect(batches.flat()).toEqual(rows);
  expect(Math.max(...batches.map(({ length }) => length))).toBeLessThan(40);
});

test('a comma before a closing bracket is skipped, but not inside text', async () => {
  const raw = { a: [1, 2], b: 'x,}' };
  expect(await allRows('{"a": [1, 2, ], "b": "x,}",}\n')).toEqual([{ line: 1, raw }]);
  expect(await allRows('[{\n"a": [1, 2],\n"b": "x,}",\n},\n]')).toEqual([{ line: 1, raw }]);
});

test('an encoding is never guessed, and a byte order mark goes before the one named', async () => {
  await expect(allRows(Buffer.from('question\nZoé?\n', 'latin1'))).rejects.toThrow('--encoding windows-1252');
  await expect(allRows(Buffer.from('question\nZoe?\n', 'utf16le'))).rejects.toThrow('--encoding utf-16le');
  await expect(allRows('question\n', 'klingon')).rejects.toThrow('"klingon" is not an encoding');
  expect(await allRows('\ufeffquestion\nZoé?\n', 'windows-1252')).toEqual([
    { line: 2, raw: { question: 'Zoé?' } },
  ]);
});

test('a file that is cut off inside a character keeps its other rows', async () => {
  const bytes = Buffer.from('{"a":1}\n{"a":"€').subarray(0, -1);
  expect(await allRows(bytes)).toEqual([{ line: 1, raw: { a: 1 } }, bad(2, /cut off inside a character/)]);
});

test('a line of a stream that is not UTF-8 spoils no other', async () => {
  async function* input() {
    yield Buffer.from('{"a":"é"}\r\n\n{"a":', 'latin1');
    yield Buffer.from('"é"}');
  }
  const rows = [];
  for await (const batch of streamRows(input())) rows.push(...batch);
  expect(rows).toEqual([bad(1, /not UTF-8/), { line: 3, raw: { a: 'é' } }]);
});

test.each([
  ['windows-1250', '50617765b3', 'Paweł'],
  ['windows-1251', 'e4e2e0', 'два'],
  ['shift_jis', '955c82cd', '表は'],
  ['gbk', 'b6e0c9d9', '多少'],
])('a file in %s is refused until that is named', async (encoding, hex, question) => {
  const bytes = Buffer.concat([Buffer.from('question\r\n'), Buffer.from(hex, 'hex'), Buffer.from('\r\n')]);
  await expect(allRows(bytes)).rejects.toThrow('--encoding');
  expect(await allRows(bytes, encoding)).toEqual([{ line: 2, raw: { question } }]);
});
