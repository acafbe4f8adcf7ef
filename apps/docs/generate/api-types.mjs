// Shortens what the compiler expands: zod's inner types, the experiment file's keys, and columns of defaults.
import {
  Comment,
  ReflectionKind as Kind,
  makeRecursiveVisitor,
  ReferenceType,
  ReflectionFlag,
  UnknownType,
} from 'typedoc';

const text = (content) => ({ kind: 'text', text: content });
const FILE_KEYS = '\n\nThe [experiment file reference](/reference/experiment.md) lists the keys.';

/** Gives a reflection another type, and forgets the fields of the old one. */
export function replaceType(reflection, type) {
  reflection.project.removeTypeReflections(reflection.type);
  reflection.type = type;
}

const hideZodInternals = makeRecursiveVisitor({
  reference(type) {
    if (type.name === 'ZodOptional') type.typeArguments = undefined;
    if (type.name === 'ZodType') type.typeArguments = type.typeArguments?.slice(0, 1);
  },
  // typedoc leaves as text a type that it cannot take apart.
  unknown(type) {
    type.name = type.name.replace(/, unknown, \$ZodTypeInternals<.*?, unknown>/g, '');
  },
});

const hasKeys = (type, keys) => keys.every((key) => type?.declaration?.getChildByName([key]));

/** A type that is inferred from the file's schema has its keys in the reference, and the schema is not public. */
function nameFileTypes(reflection) {
  const { type, project } = reflection;
  const named = (name) =>
    ReferenceType.createResolvedReference(name, project.getChildByName(['experiment', name]), project);
  if (reflection.kindOf(Kind.TypeAlias) && /typeof (experiment|settings)Schema/.test(String(type))) {
    replaceType(reflection, new UnknownType(String(type)));
    reflection.comment?.summary.push(text(FILE_KEYS));
  } else if (type.type === 'union') {
    type.types = type.types.map((member) => {
      if (!hasKeys(member, ['train', 'arms'])) return member;
      project.removeTypeReflections(member);
      return named('Experiment');
    });
  } else if (hasKeys(type, ['train', 'teachers', 'evaluate'])) {
    replaceType(reflection, named(hasKeys(type, ['arms']) ? 'Experiment' : 'Settings'));
  }
}

/** A column of defaults would say "undefined" in most rows, so a default goes into the description. */
function describeDefault(reflection) {
  const { comment, defaultValue } = reflection;
  const tagged = comment
    ?.getTag('@defaultValue')
    ?.content.map((part) => part.text)
    .join('');
  comment?.removeTags('@defaultValue');
  const isArgument = reflection.kindOf(Kind.Parameter);
  if (isArgument && defaultValue !== undefined) reflection.setFlag(ReflectionFlag.Optional);
  const literal = isArgument && /^([\d'"]|true|false)/.test(defaultValue ?? '') && `\`${defaultValue}\``;
  if (tagged || literal) comment?.summary.push(text(` Default: ${tagged || literal}.`));
}

/** A method that is inherited through `Omit` becomes a field, and loses its comment on the way. */
function restoreComment(field) {
  const place = ({ sources }) => `${sources?.[0].fullFileName}:${sources?.[0].line}`;
  const method = field.project
    .getReflectionsByKind(Kind.Method)
    .find((other) => place(other) === place(field));
  const summary = method?.signatures[0].comment?.summary;
  if (summary) field.comment = new Comment(summary);
}

/** An interface's table has the fields that it takes through `Pick` or `Omit`, so the recipe need not be shown. */
function hideDerivedParents(declaration) {
  const parents = declaration.extendedTypes?.filter((type) => type.reflection);
  declaration.extendedTypes = parents?.length ? parents : undefined;
}

/** Rewrites every argument, field and type of the project. */
export function simplifyTypes(project) {
  for (const member of project.getReflectionsByKind(Kind.Constructor))
    if (member.inheritedFrom?.name === 'Error.constructor') project.removeReflection(member);
  project.getReflectionsByKind(Kind.Interface).forEach(hideDerivedParents);
  for (const reflection of Object.values(project.reflections)) {
    if (!reflection.type || !project.getReflectionById(reflection.id)) continue;
    const isShape = reflection.kindOf(Kind.TypeParameter) && reflection.name === 'Shape';
    if (isShape) replaceType(reflection, new UnknownType('ZodRawShape'));
    if (reflection.kindOf(Kind.Property) && !reflection.comment) restoreComment(reflection);
    nameFileTypes(reflection);
    reflection.type.visit(hideZodInternals);
    if (reflection.kindOf(Kind.Parameter | Kind.Property)) describeDefault(reflection);
  }
}

/** Lists fields as the source does, since one's description often leans on the one before. Inherited ones come first. */
export function orderFields(project) {
  const position = ({ inheritedFrom, sources }) => (inheritedFrom ? 0 : 1e6) + (sources?.[0].line ?? 0);
  for (const { children, groups = [] } of project.getReflectionsByKind(
    Kind.Interface | Kind.TypeAlias | Kind.TypeLiteral,
  ))
    for (const fields of [children, ...groups.map((group) => group.children)])
      fields?.sort((a, b) => position(a) - position(b));
}
