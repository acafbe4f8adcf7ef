// For reasonlab's other packages only. It may change in any release.
export { readSolveSettings } from './solve-folder.js';
export { describeKept, differences, withStoredOptions, withStoredSampling } from './solve-settings.js';
