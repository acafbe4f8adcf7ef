// What a control would remove from the editor's text is written at its end, as comments.
import type { FieldPath } from '@reasonlab/core';
import { CST, Lexer } from 'yaml';
import { differences, inline, readYaml } from './edit-yaml.js';

export function commentsIn(text: string): string[] {
  const tokens = [...new Lexer().lex(text)];
  return tokens.filter((token, index) => token.startsWith('#') && tokens[index - 1] !== CST.SCALAR);
}

function append(text: string, comments: readonly string[]): string {
  return comments.length > 0 ? `${text.replace(/\n?$/, '\n')}${comments.join('\n')}\n` : text;
}

/**
 * Gives `after` the comments of `before` that it lacks.
 *
 * @param given - A text that the user did not type. Its comments may go.
 */
export function keepComments(before: string, after: string, given = ''): string {
  const accounted = [...commentsIn(after), ...commentsIn(given)];
  return append(
    after,
    commentsIn(before).filter((comment) => !accounted.includes(comment)),
  );
}

/** Notes in `after` each value of `before` that it changes or lacks, such as `# With distill, train.0.from: strong`. */
export function keepValues(
  before: string,
  after: string,
  rules: string,
  isTyped: (path: FieldPath) => boolean,
): string {
  const notes = differences(readYaml(after), readYaml(before))
    .filter(([path, value]) => value !== undefined && isTyped(path))
    .map(([path, value]) => `# With ${rules}, ${path.join('.')}: ${inline(value)}`.replace(/\s*\n\s*/g, ' '));
  return append(after, notes);
}
