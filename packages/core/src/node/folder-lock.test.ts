import { mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { lockFolder } from './folder-lock.js';
import { isRunning } from './processes.js';

vi.mock('./processes.js', () => ({ isRunning: vi.fn() }));

function leftByDeadRun(...locks) {
  const folder = mkdtempSync(join(tmpdir(), 'reasonlab-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const lock of locks) writeFileSync(join(folder, lock), `${process.pid + 1} ${hostname()}\n`);
  vi.mocked(isRunning).mockReset().mockReturnValue(false);
  return folder;
}

it.each([1, 2])("one of two runs takes over a dead run's lock, when the rival comes at look %i", (look) => {
  const folder = leftByDeadRun('.reasonlab.lock');
  const outcomes = [];
  function attempt() {
    try {
      onTestFinished(lockFolder(folder));
      outcomes.push('won');
    } catch (error) {
      outcomes.push(/another run is using/.test(error.message) ? 'refused' : error);
    }
  }
  let looks = 0;
  vi.mocked(isRunning).mockImplementation(() => {
    if (++looks === look) attempt();
    return false;
  });
  attempt();
  expect(outcomes.sort()).toEqual(['refused', 'won']);
});

it('a run that died while taking over blocks nobody', () => {
  const folder = leftByDeadRun('.reasonlab.lock', '.reasonlab.lock.takeover');
  lockFolder(folder)();
  expect(readdirSync(folder)).toEqual([]);
});

it('a lock holds under another name of its folder', () => {
  const folder = leftByDeadRun();
  onTestFinished(lockFolder(join(folder, 'run')));
  symlinkSync(join(folder, 'run'), join(folder, 'alias'));
  expect(() => lockFolder(join(folder, 'alias'))).toThrow('another run is using');
});
