import { withoutAbsolutePaths } from './absolute-paths.js';
import { withoutSecrets } from './secrets.js';

/** A JSON value or a text as a file made for sharing may show it: with no key, password or absolute path. */
export const forSharing = <Value>(value: Value): Value => withoutAbsolutePaths(withoutSecrets(value));
