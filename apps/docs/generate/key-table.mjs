// Tables of keys, from JSON Schemas.
import { z } from 'zod';
import { aside, code, prose, table, yamlValue } from './markdown.mjs';

/** The JSON Schema of what a user may write for a zod schema. Editors know draft 7 best. */
export function inputSchema(zodSchema) {
  const { $schema, ...schema } = z.toJSONSchema(zodSchema, {
    io: 'input',
    unrepresentable: 'any',
    target: 'draft-7',
    // zod leaves out the default of a value that it transforms.
    override({ zodSchema: { def }, jsonSchema }) {
      if (def.type === 'default') jsonSchema.default ??= def.defaultValue;
    },
  });
  return schema;
}

/** Whether the schema is that of `name` or `{ use: name, ...options }`. The `use` of `realism` is only a choice of two. */
export const namesPart = (schema) =>
  Boolean(schema.properties?.use && !schema.properties.use.enum) || (schema.anyOf?.some(namesPart) ?? false);

function numberType({ type, minimum, maximum, exclusiveMinimum, exclusiveMaximum }) {
  const show = (bound) => bound.toLocaleString('en-US', { maximumFractionDigits: 20 });
  const real = (bound) => Math.abs(bound) < Number.MAX_SAFE_INTEGER;
  if (real(minimum) && real(maximum)) return `${type} from ${show(minimum)} to ${show(maximum)}`;
  const bounds = Object.entries({ '≥': minimum, '>': exclusiveMinimum, '≤': maximum, '<': exclusiveMaximum })
    .filter(([, bound]) => real(bound))
    .map(([sign, bound]) => `${sign} ${show(bound)}`);
  return `${type} ${bounds.join(' and ')}`.trim();
}

/** What a key takes, in words. */
function typeText(schema) {
  if (namesPart(schema)) return 'part';
  if (schema.anyOf) return [...new Set(schema.anyOf.map(typeText))].filter(Boolean).join(', or ');
  if (schema.enum || 'const' in schema) return (schema.enum ?? [schema.const]).map(code).join(', ');
  if (schema.type === 'number' || schema.type === 'integer') return numberType(schema);
  if (Array.isArray(schema.items)) return `pair (${typeText(schema.items[0])})`;
  if (schema.type === 'array')
    return schema.items?.type || schema.items?.anyOf ? `list (${typeText(schema.items)})` : 'list';
  if (schema.properties) return `map of ${Object.keys(schema.properties).map(code).join(', ')}`;
  return { string: 'text', boolean: 'true or false', object: 'map' }[schema.type] ?? '';
}

/** A row for each key of a map. `typeOf` may give a key's type in place of the schema's. */
export function keyTable(schema, { heading = 'Option', typeOf = () => undefined } = {}) {
  const rows = Object.entries(schema.properties ?? {}).map(([name, key]) => {
    const unset = schema.required?.includes(name) ? 'required' : '';
    const preset = key.default === undefined ? unset : code(yamlValue(key.default));
    const type = typeOf(name, key) ?? prose(typeText(key));
    return [code(name), preset, prose(key.description) + aside(type)];
  });
  return table([heading, 'Default', 'Meaning'], rows);
}

/** The table of a part's options, or nothing if it has none. */
export const optionTable = (part) => keyTable(inputSchema(part.options));
