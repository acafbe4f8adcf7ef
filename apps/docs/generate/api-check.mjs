// Finds the arguments and fields that the API pages would list without a description, and names that mean nothing to a reader.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { ReflectionKind as Kind } from 'typedoc';

const MEMBER = Kind.Property | Kind.Accessor | Kind.Method;

/** Whether the pages give it a row or a heading. A callback's arguments are shown only in its type. */
function isListed(reflection) {
  if (reflection.flags.isExternal) return false;
  const { parent } = reflection;
  if (parent.kindOf(Kind.Module)) return true;
  if (reflection.kindOf(Kind.TypeParameter)) return false;
  const inTypeOf = parent.kindOf(Kind.TypeLiteral) ? parent.parent : undefined;
  if (reflection.kindOf(Kind.SomeSignature) && inTypeOf && !inTypeOf.kindOf(Kind.TypeAlias)) return false;
  return isListed(parent);
}

function isDescribed(reflection) {
  const own = [reflection, reflection.getSignature, ...(reflection.signatures ?? [])];
  const ofType = reflection.type?.declaration?.signatures ?? [];
  return [...own, ...ofType].some((part) => part?.comment?.hasVisibleComponent());
}

function placeOf(reflection) {
  const source = reflection.sources?.[0];
  return source ? `${relative('', source.fullFileName)}:${source.line}` : placeOf(reflection.parent);
}

/** A line for each argument or field that has no description, with its place in the source. */
export function undescribed(project) {
  const faults = project
    .getReflectionsByKind(Kind.Parameter | MEMBER)
    .filter((reflection) => isListed(reflection) && !isDescribed(reflection))
    .map((reflection) => {
      const name = reflection.getFriendlyFullName().replace(/^[\w-]+\./, '');
      const lack = reflection.kindOf(Kind.Parameter) ? '@param' : 'doc comment';
      return `${placeOf(reflection)} ${name} has no ${lack}`;
    });
  return [...new Set(faults)];
}

const LEAKED = /\$Zod\w+|__namedParameters|\w+ in string \| number|(Required|Partial)<(Omit|Pick)</g;

/** A line for each name or expansion of the compiler's or of zod's own that reached a page in the folder. */
export function leakedNames(folder) {
  return readdirSync(folder)
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) => {
      const names = readFileSync(join(folder, page), 'utf8').replace(/[`\\]/g, '').match(LEAKED);
      return [...new Set(names)].map((name) => `docs/api/${page} shows ${name}`);
    });
}
