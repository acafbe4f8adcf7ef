import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it, vi } from 'vitest';
import { lockFolder, openRecordLog } from './index.js';

// As on Windows, for a file that is open for appending.
vi.mock('node:fs', async (original) => ({
  ...(await original()),
  ftruncateSync() {
    throw Object.assign(new Error('operation not permitted'), { code: 'EPERM' });
  },
}));

const folder = mkdtempSync(join(tmpdir(), 'reasonlab-'));
afterAll(() => rmSync(folder, { recursive: true }));

function append(file, key, value) {
  const log = openRecordLog(file);
  log.put(key, value);
  const entries = [...log.keys()].map((name) => [name, log.get(name)]);
  log.close();
  return entries;
}

it('drops a torn last record and goes on after the one before', () => {
  const file = join(folder, 'torn');
  append(file, 'a', 'é'.repeat(700_000));
  appendFileSync(file, '{"key":"b","val');
  append(file, 'c', 3);
  expect(append(file, 'd', 4)).toEqual([
    ['a', 'é'.repeat(700_000)],
    ['c', 3],
    ['d', 4],
  ]);
});

it('names damage that is not at the end', () => {
  writeFileSync(join(folder, 'bad'), 'oops\n{"key":"a","value":1}\n');
  expect(() => openRecordLog(join(folder, 'bad'))).toThrow('bad:1: this record is damaged');
});

it.each(['{"question":"mine"}\n', 'my notes'])('does not cut off %j, which it did not write', (text) => {
  const file = join(folder, 'foreign');
  writeFileSync(file, text);
  expect(() => openRecordLog(file)).toThrow('foreign:1: this line is not a record');
  expect(readFileSync(file, 'utf8')).toBe(text);
});

it('refuses a lock that is held, and takes over one whose holder died', () => {
  writeFileSync(join(folder, '.reasonlab.lock'), `4194303 ${hostname()}\n`);
  const release = lockFolder(folder);
  expect(() => lockFolder(folder)).toThrow('another run is using this folder');
  release();
});
