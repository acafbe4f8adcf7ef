import type { Grader } from '@reasonlab/datasets';

/** The grader for `--task`, or without that flag for the rows that `problems --task` wrote. */
export async function graderFor(task?: string): Promise<Grader> {
  const { taskGrader } = await import('@reasonlab/experiment/internal/task-grader');
  if (task === undefined) return taskGrader();
  const { parsePartSpec } = await import('@reasonlab/experiment/internal/node');
  const { loadPart } = await import('@reasonlab/experiment/node');
  return taskGrader(await loadPart('task', parsePartSpec(task, '--task')));
}
