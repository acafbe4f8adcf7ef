import { isRecord } from '@reasonlab/core/internal';
import type { Role } from '../field-names.js';
import type { Detector, Field } from '../layout.js';
import { unpack } from '../values.js';

/** How a tool lays out the rows of its files. */
export interface ToolLayout {
  /** What messages call it. */
  readonly tool: string;
  /** Fields that tell its rows from others: a row has them all, or one of each inner list. */
  readonly marks: readonly (string | readonly string[])[];
  /** For each role: names to try in turn, a field from {@link at}, or null for none. Other roles are detected as usual. */
  readonly fields: Readonly<Partial<Record<Role, readonly string[] | Field | null>>>;
  /** Columns that have the name of a gold, but are the tool's own scores when they hold a number from 0 to 1. */
  readonly scores?: readonly string[];
}

/** A JSON file that is one object, with its rows in a list inside. */
export interface ToolDocument {
  readonly tool: string;
  /** Keys near its start that tell it from a row. */
  readonly marks: readonly string[];
  /** The path of the objects that hold rows, or `''` for the document itself. */
  readonly holders: string;
  /** A holder's key for its list of rows. */
  readonly rows: string;
  /** A holder's keys that apply to each of its rows. */
  readonly shared?: readonly string[];
}

/** The value at a path such as `output.choices.0.message`. A `*` gives a list, with an entry for each item there. */
export function valueAt(from: unknown, path: string): unknown {
  if (path === '') return from;
  const [key, ...rest] = path.split('.');
  const holder = unpack(from);
  if (!isRecord(holder) && !Array.isArray(holder)) return undefined;
  const inside = (item: unknown): unknown => valueAt(item, rest.join('.'));
  return key === '*' ? Object.values(holder).map(inside) : inside(Reflect.get(holder, key));
}

/** The items of a list, or a lone value as a list of one. Nothing gives an empty list. */
export function listOf(value: unknown): unknown[] {
  return [unpack(value) ?? []].flat();
}

/** The field at a path, as {@link valueAt} takes it. `convert` also gets the whole row. */
export function at(path: string, convert?: (value: unknown, row: unknown) => unknown): Field {
  return { name: path, read: (raw) => (convert ? convert(valueAt(raw, path), raw) : valueAt(raw, path)) };
}

/** Gives roles to a row's fields as the first of these tools that it comes from does. */
export function applyToolLayout(detector: Detector, layouts: readonly ToolLayout[]): void {
  const { has, assign, settle, passOver } = detector;
  const found = layouts.find(({ marks }) => marks.every((mark) => [mark].flat().some(has)));
  if (!found) return;
  for (const [name, source] of Object.entries(found.fields)) {
    if (source === null || 'read' in source) settle(name as Role, source ?? undefined);
    else assign(name as Role, source);
  }
  for (const name of found.scores ?? []) {
    const score = Number.parseFloat(String(detector.peek(name)));
    if (score >= 0 && score <= 1 && Number(detector.peek(name)) === score)
      passOver(name, `in the files of ${found.tool} it is a score`);
  }
}
