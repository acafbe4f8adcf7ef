import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { guardOutputs, WRITTEN_RECORD, writeManifest } from './index.js';

function scratch() {
  const folder = fs.mkdtempSync(join(tmpdir(), 'reasonlab-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  return {
    path,
    read: (name) => fs.readFileSync(path(name), 'utf8'),
    write: (name, text, options = {}, command = 'grade') =>
      guardOutputs(command, [path(name)], options).write(path(name), text),
  };
}

it('replaces what the command wrote, also after the folder has moved', () => {
  const { path, read, write } = scratch();
  write('a/out', 'first');
  fs.renameSync(path('a'), path('b'));
  write('b/out', 'second');
  expect(read('b/out')).toBe('second');
});

it("refuses the user's file, an edited one and another command's", () => {
  const { path, read, write } = scratch();
  fs.writeFileSync(path('mine'), 'mine');
  write('edited', 'abc');
  fs.writeFileSync(path('edited'), 'abd');
  write('other', 'problems', {}, 'problems');
  expect(() => write('mine', 'x')).toThrow('no record that `grade` wrote it');
  expect(() => write('edited', 'x')).toThrow('changed after `grade` wrote it');
  expect(() => write('other', 'x')).toThrow('no record that `grade` wrote it');
  expect(() => guardOutputs('grade', []).remove(path('mine'))).toThrow('no record');
  expect(['mine', 'edited', 'other'].map(read)).toEqual(['mine', 'abd', 'problems']);
});

it('refuses a file that appeared during the work, and leaves no draft', () => {
  const { path } = scratch();
  const guard = guardOutputs('grade', [path('out')]);
  fs.writeFileSync(path('out'), 'mine');
  expect(() => guard.write(path('out'), 'x')).toThrow('not replaced');
  expect(fs.readdirSync(path('.'))).toEqual(['out']);
});

it.each([fs.symlinkSync, fs.linkSync])('refuses its own output as an input, through link %#', (link) => {
  const { path, write } = scratch();
  write('out', 'first');
  link(path('out'), path('alias'));
  expect(() => write('out', 'x', { inputs: [path('alias')] })).toThrow('would replace the input');
});

it('writes through a link, and keeps one that leads nowhere', () => {
  const { path, read, write } = scratch();
  write('far/out', 'first');
  fs.symlinkSync(path('far/out'), path('near'));
  fs.symlinkSync(path('gone'), path('broken'));
  write('near', 'second');
  expect(read('far/out')).toBe('second');
  expect(() => write('broken', 'x')).toThrow('leads nowhere');
});

it('goes on after a kill while noting, or between noting and renaming', () => {
  const { path, read, write } = scratch();
  write('out', 'first');
  fs.writeFileSync(path('draft'), 'never published');
  guardOutputs('grade', [path('out')]).admit(path('out'), path('draft'));
  fs.appendFileSync(path(WRITTEN_RECORD), '\n{"name":"ou');
  write('out', 'second');
  write('out', 'third');
  expect(read('out')).toBe('third');
});

it('keeps what a run folder from before the record held, unless it comes out the same', () => {
  const { path, read, write } = scratch();
  for (const name of ['run.json', 'same', 'report']) fs.writeFileSync(path(name), 'old');
  const moved = [];
  const options = { runFolder: path('.'), onMoved: (folder) => moved.push(folder) };
  for (const [name, text] of [
    ['same', 'old'],
    ['report', 'new'],
    ['report', 'newer'],
  ])
    write(name, text, options);
  expect([fs.readdirSync(path('earlier')), read('earlier/report'), read('report'), moved]).toEqual([
    ['report'],
    'old',
    'newer',
    [path('earlier')],
  ]);
  fs.writeFileSync(path('report'), 'edited');
  expect(() => write('report', 'x', options)).toThrow('changed after');
});

it("refuses the user's file in a run folder of today", () => {
  const { path, write } = scratch();
  writeManifest(path('.'), '{}');
  fs.writeFileSync(path('report'), 'mine');
  expect(() => write('report', 'x', { runFolder: path('.') })).toThrow('no record');
});
