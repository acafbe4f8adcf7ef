import { mapLeaves } from './secrets.js';

const ROOT = String.raw`(?:file:\/\/[^\s/]*\/|[A-Za-z]:[\\/]|\\\\(?=[\w.-]{2,}\\)|\/(?=[\p{L}._][^\s\\/]*\/))`;
/** A text that is one path, whose names may then have spaces. */
const WHOLE = new RegExp(String.raw`^${ROOT}(?:[^\n\\/:*?"<>|]+[\\/]+)*([^\n\\/:*?"<>|]+)[\\/]*$`, 'u');
/** A path among other words. */
const WITHIN = new RegExp(
  String.raw`(?<![^\s"'\x60(=])${ROOT}(?:[^\s\\/:*?"'<>|]+[\\/]+)*(?=[^\s\\/])`,
  'gu',
);

/**
 * A copy of a JSON value or a text in which each absolute path is cut down to its last name, so that a file made for
 * sharing does not give away its maker's account and folders. Relative paths and URLs stay.
 */
export function withoutAbsolutePaths<T>(value: T): T {
  return mapLeaves(value, (_, leaf) =>
    typeof leaf === 'string' ? (WHOLE.exec(leaf)?.[1] ?? leaf.replace(WITHIN, '')) : leaf,
  );
}
