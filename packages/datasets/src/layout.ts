import { InputError } from '@reasonlab/core';
import { isRecord, unknownName } from '@reasonlab/core/internal';
import { type FieldNames, isUsualName, type Role, simplify, USUAL_NAMES } from './field-names.js';
import type { RawRow } from './row.js';
import { isEmpty, unpack } from './values.js';

/** A field of a row, or of an object inside it. */
export interface Field {
  readonly name: string;
  readonly read: (raw: RawRow) => unknown;
  /** The columns that it is made of, if there are several. */
  readonly columns?: readonly string[];
  /** Other fields whose names would also do for its role. */
  readonly rivals?: readonly Field[];
}

/** The field that plays each role in rows with one set of names. */
export type Layout = Partial<Record<Role, Field>>;

/** Finds the layout of one row. */
export interface Detector {
  readonly layout: Layout;
  /** The row's field names. */
  readonly keys: readonly string[];
  has(name: string): boolean;
  /** The value of a field in this row. */
  peek(name: string): unknown;
  /** Whether a role has no field yet, and was not named or turned off by the user. */
  isOpen(role: Role): boolean;
  /**
   * Gives a role to the first of some names (by default its usual ones) that the row has and no role took.
   * A value that fails `fits` shows that the name means something else here, and is not read.
   */
  assign(role: Role, names?: readonly string[], fits?: (value: unknown) => boolean): void;
  /** Gives an open role this field, or none for good. */
  settle(role: Role, field?: Field): void;
  /** Keeps a field from being taken as the gold. `reason` completes "It is not the gold, since …". */
  passOver(name: string, reason: string): void;
  /** Notes which others of these names could have had a role that was detected. */
  findRivals(role: Role, names: readonly string[]): void;
}

const FLAGGED: readonly (keyof FieldNames)[] = [
  'id',
  'question',
  'completion',
  'thinking',
  'gold',
  'teacher',
  'correct',
  'score',
  'difficulty',
  'context',
  'choices',
];
const MAX_REMEMBERED_LAYOUTS = 256;

function keysLike(raw: RawRow, name: string): string[] {
  const wanted = simplify(name);
  return wanted ? Object.keys(raw).filter((key) => simplify(key) === wanted) : [];
}

/** The field of a row that a name means. With `exact`, a name in the same spelling goes before others like it. */
export function findField(raw: RawRow, name: string, exact: boolean): Field | undefined {
  const keys = exact && Object.hasOwn(raw, name) ? [name] : keysLike(raw, name);
  if (keys.length > 1)
    throw new InputError(`both "${keys[0]}" and "${keys[1]}" could be the ${name} field; rename one`);
  if (keys.length === 1) return { name: keys[0], read: (row) => row[keys[0]] };
  const [outer, ...inner] = name.split('.');
  const [key] = inner.length > 0 ? keysLike(raw, outer) : [];
  const object = key === undefined ? undefined : unpack(raw[key]);
  const field = isRecord(object) && findField(object, inner.join('.'), exact);
  if (!field) return undefined;
  return {
    name: `${key}.${field.name}`,
    read(row) {
      const value = unpack(row[key]);
      return isRecord(value) ? field.read(value) : null;
    },
  };
}

function onlyWhere({ name, read }: Field, fits: (value: unknown) => boolean): Field {
  return {
    name,
    read(row) {
      const value = read(row);
      return fits(value) ? value : null;
    },
  };
}

function startDetector(raw: RawRow, overrides: FieldNames, passedOver: Set<string>): Detector {
  const layout: Layout = {};
  const present = new Set(Object.keys(raw).map(simplify));
  const [settled, excluded] = [new Set<string>(), new Set<string>()];
  for (const role of FLAGGED) {
    const name = overrides[role];
    if (name) layout[role] = findField(raw, name, true);
    if (name !== undefined) settled.add(role);
  }
  const isTaken = (name: string): boolean =>
    excluded.has(simplify(name)) ||
    Object.values(layout).some((field) => field && simplify(field.name) === simplify(name));
  const isOpen = (role: Role): boolean => !layout[role] && !settled.has(role);
  const freeField = (name: string): Field | undefined =>
    present.has(simplify(name.split('.')[0])) && !isTaken(name) ? findField(raw, name, false) : undefined;
  return {
    layout,
    keys: Object.keys(raw),
    has: (name) => present.has(simplify(name)),
    peek: (name) => (keysLike(raw, name).length > 1 ? raw[name] : findField(raw, name, true)?.read(raw)),
    isOpen,
    assign(role, names = USUAL_NAMES[role], fits = undefined) {
      for (const name of names) {
        if (!isOpen(role)) return;
        const field = freeField(name);
        if (!field) continue;
        if (!fits) layout[role] = field;
        else if (isEmpty(field.read(raw)) || fits(field.read(raw))) layout[role] = onlyWhere(field, fits);
      }
    },
    settle(role, field) {
      if (isOpen(role) && field) layout[role] = field;
      settled.add(role);
    },
    passOver(name, reason) {
      if (!isOpen('gold')) return;
      excluded.add(simplify(name));
      passedOver.add(`"${name}" was not taken as the gold, since ${reason}.`);
    },
    findRivals(role, names) {
      const field = layout[role];
      if (!field || settled.has(role)) return;
      // Two spellings of one name would be an error for a field that is needed, and a rival is not.
      const rivals = names.flatMap((name) => (keysLike(raw, name).length < 2 && freeField(name)) || []);
      if (rivals.length > 0) layout[role] = { ...field, rivals };
    },
  };
}

/** The error for rows that have no gold. */
export function missingGold(
  { passedOver }: Pick<Layouts, 'passedOver'>,
  raw: RawRow,
  override?: string,
): InputError {
  return new InputError([...passedOver, missingField('gold', raw, override).reason].join(' There is '));
}

/** The error for a row that lacks a field which it needs. */
export function missingField(role: keyof FieldNames, raw: RawRow, override?: string): InputError {
  const keys = Object.keys(raw).slice(0, 30);
  if (override) return new InputError(unknownName(`${role} field`, override, keys));
  const found = keys.map((key) => key.slice(0, 40)).join(', ') || 'no fields';
  const list = keys.find((key) => !isUsualName(key) && Array.isArray(raw[key]) && isRecord(raw[key][0]));
  const hint = list && role !== 'gold' ? `. If the rows are inside "${list}", save that list by itself` : '';
  return new InputError(`no ${role} field among: ${found}. Name it with --${role}-field${hint}`);
}

/** Finds the layout of each row of a file. */
export interface Layouts {
  of(raw: RawRow): Layout;
  /** For each field so far that has a gold's name and is none, a sentence that says why. */
  readonly passedOver: ReadonlySet<string>;
  /** The first field that was found for each role so far. */
  readonly fields: FieldNames;
  /** Throws if a field that was asked for by name was in no row. */
  checkOverrides(file: string): void;
}

/**
 * Detects fields once for each set of names, so that a first row without a gold, or files of different
 * origin that were joined, are read correctly. An override of `''` turns a field off.
 */
export function trackLayouts(overrides: FieldNames, detect: (detector: Detector) => void): Layouts {
  const remembered = new Map<string, Layout>();
  const nested = Object.values(overrides).some((name) => name?.includes('.'));
  const fields: FieldNames = {};
  const passedOver = new Set<string>();
  let first: RawRow | undefined;
  // Most rows have the names of the row before.
  let last: { keys: string[]; layout: Layout } | undefined;
  return {
    fields,
    passedOver,
    of(raw) {
      const keys = Object.keys(raw);
      if (last?.keys.length === keys.length && last.keys.every((key, at) => key === keys[at]))
        return last.layout;
      const shape = keys.join('\0');
      const known = remembered.get(shape);
      if (known) {
        last = { keys, layout: known };
        return known;
      }
      first ??= raw;
      const detector = startDetector(raw, overrides, passedOver);
      detect(detector);
      const { layout } = detector;
      for (const role of FLAGGED) {
        const inMessages = (role === 'question' || role === 'completion') && !overrides[role];
        const field = layout[role] ?? (inMessages ? layout.messages : undefined);
        if (field) fields[role] ??= field.name;
      }
      // A nested field that this row lacks may be in the next row with the same outer names.
      const unsettled = nested && FLAGGED.some((role) => overrides[role] && !layout[role]);
      if (!unsettled && remembered.size < MAX_REMEMBERED_LAYOUTS) remembered.set(shape, layout);
      return layout;
    },
    checkOverrides(file) {
      const role = FLAGGED.find((name) => overrides[name] && !fields[name]);
      if (role && first) throw new InputError(missingField(role, first, overrides[role]).reason, { file });
    },
  };
}
