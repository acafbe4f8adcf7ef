// For reasonlab's other packages only. It may change in any release.

export { experimentSchema } from './planning/schema.js';
export { runWatched } from './run.js';
export { createComparer } from './statistics/comparisons.js';
export type { ShownGroup } from './students/environment.js';
export { type Pause, TrialRun } from './trial/trial.js';
