import { significantDigits } from './decimal.js';
import { hasVariables } from './evaluate.js';
import type { Tree } from './parse.js';

export interface Formula {
  kind: 'formula';
  node: Tree;
  /** Whether it has no variables. */
  constant: boolean;
  /** Written with as many digits as a float holds, so the last of them are rounded. */
  rounded: boolean;
}

/** What an answer says. */
export type Reading = (
  | Formula
  | { kind: 'label'; text: string }
  | { kind: 'ordered'; brackets: string; items: Reading[] }
  | { kind: 'unordered'; items: Reading[] }
  | { kind: 'relation' }
) & {
  /** The left side of `x = 13` or `x < 5`. */
  name?: string;
  /** The answer as `difference sign 0`, where the sign is =, !=, < or <=. */
  relation?: { sign: string; difference: Formula };
  /** The value that an equation works out, as in `p + q = 19`. */
  result?: Reading;
  /** Less exact answers that this one gives too, as a date gives its year. */
  parts?: Reading[];
  /** What else a notation may mean beside an answer in another notation: 35% is 35, but also 0.35. */
  notation?: { name: string; others: Reading[] };
};

/** One spelling for each tree, whatever the order of a sum's or a product's two parts. */
export function structureOf({ type, parts, text }: Tree): string {
  if (parts.length === 0) return text;
  const inner = parts.map(structureOf);
  if (type === '+' || type === '*') inner.sort();
  return parts.length === 2 && type.length === 1
    ? `(${inner.join(type)})`
    : `${type}${text}(${inner.join(',')})`;
}

export function formula(node: Tree): Formula {
  const digits = node.type === '-' && node.parts[0].text === '0' ? node.parts[1].text : node.text;
  const rounded = digits.includes('.') && !digits.endsWith('0') && significantDigits(digits) >= 15;
  return { kind: 'formula', node, constant: !hasVariables(node), rounded };
}
