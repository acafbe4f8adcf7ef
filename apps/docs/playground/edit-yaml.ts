import type { FieldPath } from '@reasonlab/core';
import { isRecord, overlaps } from '@reasonlab/core/internal';
import {
  Document,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  parseDocument,
  type YAMLMap,
} from 'yaml';

/** The data of a YAML text, or undefined if it has none or does not parse. */
export function readYaml(text: string): unknown {
  try {
    const document = parseDocument(text, { merge: true, logLevel: 'error' });
    return document.errors.length > 0 ? undefined : (document.toJS() ?? undefined);
  } catch {
    // The worker reports what is wrong.
    return undefined;
  }
}

export function valueAt(data: unknown, path: FieldPath): unknown {
  return path.reduce<unknown>((value, key) => (value as Record<string, unknown> | null)?.[key], data);
}

export function keysOf(value: unknown): string[] {
  return typeof value === 'object' && value !== null ? Object.keys(value) : [];
}

/** A value as YAML in flow style. */
export function inline(value: unknown): string {
  const flowCollectionPadding = !Array.isArray(value);
  return new Document(value, { flow: true }).toString({ flowCollectionPadding, lineWidth: 0 }).trimEnd();
}

/** Where a node's own text starts and ends, without the blank space after it. */
function span(text: string, node: Node): [number, number] {
  const [start, end] = node.range ?? [0, 0];
  return [start, start + text.slice(start, end).trimEnd().length];
}

function addKey(text: string, map: YAMLMap, key: unknown, value: unknown): string {
  const [start, end] = span(text, map);
  const pair = `${inline(key)}: ${inline(value)}`;
  if (map.flow) {
    const head = text.slice(0, end - 1).trimEnd();
    return `${head}${/[{,]$/.test(head) ? '' : ','} ${pair} }${text.slice(end)}`;
  }
  const margin = ' '.repeat(start - text.slice(0, start).lastIndexOf('\n') - 1);
  const lineEnd = `${text}\n`.indexOf('\n', end);
  return `${text.slice(0, lineEnd)}\n${margin}${pair}${text.slice(lineEnd)}`;
}

/**
 * Sets one field. Only its own characters change, because printing the whole document again would respace
 * and refold the rest. What stands behind an alias is written out in its place.
 */
export function setField(text: string, path: FieldPath, value: unknown): string {
  const document = parseDocument(text, { merge: true, logLevel: 'error' });
  let node: unknown = document.contents;
  let depth = 0;
  while (depth < path.length && isCollection(node) && node.has(path[depth])) {
    node = node.get(path[depth++], true);
  }
  // The value that belongs at `level`: what is there now, with the one field changed.
  const data = readYaml(text);
  const changed = (level: number): unknown => {
    if (level === path.length) return value;
    const [old, key] = [valueAt(data, path.slice(0, level)), path[level]];
    if (Array.isArray(old)) return old.with(Number(key), changed(level + 1));
    return { ...(typeof old === 'object' ? old : {}), [key]: changed(level + 1) };
  };
  if (depth < path.length && isMap(node)) return addKey(text, node, path[depth], changed(depth + 1));
  if (!isNode(node)) return text;
  const [start, end] = span(text, node);
  // A block list may stand level with its key, but an inline value may not.
  const gap = text[start - 1] === ':' || (isSeq(node) && !node.flow) ? ' ' : '';
  return `${text.slice(0, start)}${gap}${inline(changed(depth))}${text.slice(end)}`;
}

/** Removes one field. If it has lines of its own, only those go. */
export function removeField(text: string, path: FieldPath): string {
  const [parentPath, key] = [path.slice(0, -1), path.at(-1)];
  const parent = valueAt(readYaml(text), parentPath);
  if (!isRecord(parent) || !Object.hasOwn(parent, String(key))) return text;
  const map = parseDocument(text, { merge: true, logLevel: 'error' }).getIn(parentPath, true);
  const items = isMap(map) && !map.flow && map.items.length > 1 ? map.items : [];
  const pair = items.find((item) => isScalar(item.key) && String(item.key.value) === key);
  if (isNode(pair?.key) && isNode(pair.value)) {
    const [start] = span(text, pair.key);
    const lineStart = text.slice(0, start).lastIndexOf('\n') + 1;
    const lineEnd = `${text}\n`.indexOf('\n', span(text, pair.value)[1]);
    // The first key of a list's item shares its line with the dash.
    if (text.slice(lineStart, start).trim() === '') return text.slice(0, lineStart) + text.slice(lineEnd + 1);
  }
  return setField(
    text,
    parentPath,
    Object.fromEntries(Object.entries(parent).filter(([name]) => name !== key)),
  );
}

/** Sets one field, or removes it if the value is undefined. */
export function changeField(text: string, path: FieldPath, value: unknown): string {
  return value === undefined ? removeField(text, path) : setField(text, path, value);
}

/** The fields in which two values differ, each with its value in `after`, or undefined if that lacks it. */
export function differences(before: unknown, after: unknown, path: FieldPath = []): [FieldPath, unknown][] {
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  if (Array.isArray(before) && Array.isArray(after) && before.length === after.length)
    return after.flatMap((item, index) => differences(before[index], item, [...path, index]));
  if (!isRecord(before) || !isRecord(after)) return [[path, after]];
  return keysOf({ ...before, ...after }).flatMap((key) =>
    differences(before[key], after[key], [...path, key]),
  );
}

/** For each arm, the dotted paths that it, the sweep or `tune` sets. */
function pathsByArm(experiment: unknown): string[][] {
  const arms = valueAt(experiment, ['arms']);
  const shared = ['sweep', 'tune'].flatMap((key) => keysOf(valueAt(experiment, [key])));
  const own = keysOf(arms).map((arm) => keysOf(valueAt(arms, [arm])));
  return (own.length > 0 ? own : [[]]).map((paths) => [...paths, ...shared]);
}

/** Whether an arm, the sweep or `tune` sets this field, a part of it, or something that holds it. */
export function isOverridden(experiment: unknown, path: FieldPath): boolean {
  return pathsByArm(experiment)
    .flat()
    .some((dotted) => overlaps(dotted.split('.'), path));
}

/** The dotted paths that have a value in the experiment, which every result replaces. */
export function overriddenPaths(experiment: unknown): string[] {
  const byArm = pathsByArm(experiment);
  return [...new Set(byArm.flat())].filter(
    (path) =>
      valueAt(experiment, path.split('.')) !== undefined &&
      byArm.every((paths) => paths.some((other) => `${path}.`.startsWith(`${other}.`))),
  );
}
