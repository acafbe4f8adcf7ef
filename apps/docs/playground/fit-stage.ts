import type { FieldPath } from '@reasonlab/core';
import { isRecord } from '@reasonlab/core/internal';
import { changeField, keysOf, readYaml, removeField, setField, valueAt } from './edit-yaml.js';
import type { RuleChoice } from './protocol.js';

/** An on-policy rule takes one small step a round, so it needs many small rounds. */
const ON_POLICY = { 'problems.count': 32, samples: 8, rounds: 50 };
const OFF_POLICY = { 'problems.count': 1000, samples: 1, rounds: 1 };
/** What shapes a stage's data for one kind of rule, and would starve or break the other. */
const FOR_ONE_KIND = ['search', 'curate', 'until'];
const TEACHER = { skill: 0.97, horizon: 12 };

const field = (stage: number, dotted: string): FieldPath => ['train', stage, ...dotted.split('.')];
const teachersIn = (text: string): string[] => keysOf(valueAt(readYaml(text), ['teachers']));

/** Changes the name of a stage's rule, and nothing else. */
export function withRuleName(text: string, stage: number, name: string): string {
  const hasOptions = isRecord(valueAt(readYaml(text), field(stage, 'rule')));
  return setField(text, field(stage, hasOptions ? 'rule.use' : 'rule'), name);
}

/** Changes what the stage's rule cannot run with: another rule's options, a source, too few samples, no teacher. */
export function withNeeds(text: string, stage: number, rule: RuleChoice): string {
  const experiment = readYaml(text);
  const given = (dotted: string): unknown => valueAt(experiment, field(stage, dotted));
  const teachers = teachersIn(text);
  let edited = keysOf(given('rule'))
    .filter((option) => option !== 'use' && !rule.options.includes(option))
    .reduce((rest, option) => removeField(rest, [...field(stage, 'rule'), option]), text);
  if (rule.teacher && teachers.length === 0) edited = setField(edited, ['teachers', 'strong'], TEACHER);
  if (rule.teacher && teachers.length > 1 && !given('rule.teacher'))
    edited = isRecord(given('rule'))
      ? setField(edited, field(stage, 'rule.teacher'), teachers[0])
      : setField(edited, field(stage, 'rule'), { use: rule.name, teacher: teachers[0] });
  if (rule.onPolicy && given('from') !== 'student')
    edited = setField(edited, field(stage, 'from'), 'student');
  if (Number(given('samples') ?? 1) < rule.samples)
    edited = setField(edited, field(stage, 'samples'), Math.max(rule.samples, ON_POLICY.samples));
  return edited;
}

/** Gives a stage the source and sizes that suit its rule's kind, in the fields that the user has not typed. */
export function withUsualSizes(
  text: string,
  stage: number,
  { onPolicy }: RuleChoice,
  isTyped: (path: FieldPath) => boolean,
): string {
  const hasBudget = valueAt(readYaml(text), field(stage, 'budget')) !== undefined;
  const usual: Record<string, unknown> = {
    from: onPolicy ? 'student' : (teachersIn(text)[0] ?? 'student'),
    ...Object.fromEntries(FOR_ONE_KIND.map((key) => [key, undefined])),
    ...(onPolicy ? ON_POLICY : OFF_POLICY),
  };
  return Object.entries(usual)
    .filter(([key]) => !isTyped(field(stage, key)) && !(key === 'rounds' && hasBudget))
    .reduce((edited, [key, value]) => changeField(edited, field(stage, key), value), text);
}
