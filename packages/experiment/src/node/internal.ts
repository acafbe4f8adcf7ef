// For reasonlab's other packages only. It may change in any release.
export { loadVersionedPart, parsePartSpec, readSettingsFile } from './part-specs.js';
