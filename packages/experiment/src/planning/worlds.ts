// Which simulated world a file means by its `realism`.
import { fields, isRecord } from '@reasonlab/core/internal';
import { MEASURED_REALISM, type Realism, realismSchema } from '@reasonlab/world/internal';
import { z } from 'zod';

const worldName = z.enum(['measured', 'ideal']);

/** A world by name, or options that change one. */
export const worldSchema = z.union([
  z
    .string()
    .pipe(worldName)
    .transform((use): World => ({ use })),
  fields({
    use: worldName.optional().describe('The world that the other keys change: `ideal` unless it is given.'),
    ...realismSchema.shape,
  }),
]);

type World = Realism & { readonly use?: z.output<typeof worldName> };

/** The names of the worlds, and what they stand for. */
export interface Worlds {
  /** The world of a file that says nothing. */
  readonly usual: z.output<typeof worldName>;
  readonly measured: Realism;
}

export const WORLDS: Worlds = { usual: 'measured', measured: MEASURED_REALISM };

/** Every option of a world. The ideal one has none. */
export function resolveWorld(world: World | undefined, { usual, measured }: Worlds): Realism {
  const { use, ...options } = world ?? { use: usual };
  if (use !== 'measured') return options;
  return { ...measured, ...options, forgetting: { ...measured.forgetting, ...options.forgetting } };
}

const entriesOf = (map: unknown): [string, unknown][] => (isRecord(map) ? Object.entries(map) : []);

/** Whether an arm, the sweep or `tune` writes out realism options, without naming the world that they change. */
function variesOptions({ arms, sweep, tune }: Record<string, unknown>): boolean {
  const writesOptions = ([path, value]: [string, unknown]): boolean =>
    (path.startsWith('realism.') && path !== 'realism.use') ||
    (path === 'realism' && [value].flat().some((one) => isRecord(one) && one.use === undefined));
  const changes = entriesOf(arms).map(([, arm]) => arm);
  return [sweep, tune, ...changes].some((map) => {
    const entries = entriesOf(map);
    const namesWorld = entries.some(([path, value]) => path === 'realism' && typeof value === 'string');
    return !namesWorld && entries.some(writesOptions);
  });
}

/**
 * The file with its world named, so that `--set realism.pace=1` changes that option alone. Options that a file writes
 * out change the ideal world. If only some arms do that, the others are in the ideal world too: they are the control.
 */
export function withNamedWorld(file: Record<string, unknown>, { usual }: Worlds): Record<string, unknown> {
  return file.realism === undefined ? { ...file, realism: variesOptions(file) ? 'ideal' : usual } : file;
}
