import { expect, test } from 'vitest';
import { workspace } from '../cli.fixture.js';

test.each(['addition', 'path', 'countdown'])(
  'the base for %s solves some problems, but not most',
  async (task) => {
    const { cli, write } = workspace();
    const train = [{ from: 'careless', problems: { count: 8 } }];
    const evaluate = { count: 100, passAt: [1] };
    write(
      'x.json',
      JSON.stringify({
        task,
        network: 'base',
        seeds: 1,
        teachers: { careless: { skill: 0.8 } },
        train,
        evaluate,
      }),
    );
    const { stdout } = await cli('run', 'x.json', '--workers', '1', '--json');
    const { mean } = JSON.parse(stdout).results[0].metrics.initialAccuracy;
    expect(mean).toBeGreaterThan(0.1);
    expect(mean).toBeLessThan(0.5);
  },
);
