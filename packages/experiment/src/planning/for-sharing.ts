import { withoutAbsolutePaths, withoutSecrets } from '@reasonlab/core/internal';

/** A JSON value as results and run folders may show it: with no key, password or absolute path. */
export const forSharing = <Value>(value: Value): Value => withoutAbsolutePaths(withoutSecrets(value));
