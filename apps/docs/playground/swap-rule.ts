import type { FieldPath } from '@reasonlab/core';
import { overlaps } from '@reasonlab/core/internal';
import {
  changeField,
  differences,
  isOverridden,
  keysOf,
  readYaml,
  removeField,
  setField,
  valueAt,
} from './edit-yaml.js';
import { withNeeds, withRuleName, withUsualSizes } from './fit-stage.js';
import { commentsIn, keepComments, keepValues } from './keep-typed.js';
import type { RuleChoice } from './protocol.js';
import { MAX_GROUPS } from './sliders.js';
import { ruleNames, wordsIn } from './stage-rules.js';

/** The rule of one stage, as a menu. */
export interface RuleMenu {
  readonly label: string;
  readonly stage: number;
  readonly path: FieldPath;
  readonly current: string;
}

/** What is needed to go back from a change of rule. */
export interface Swap {
  /** The text with its first rules. */
  readonly origin: string;
  /** Those rules, in words. */
  readonly rules: string;
  /** The text as the latest change of rule left it. Where the editor's differs, the user has changed it. */
  readonly swapped: string;
  /** The keys of `origin` that `swapped` lacks. */
  readonly setAside: readonly string[];
}

/** What a change of rule has to know besides the text. */
export interface SwapContext {
  readonly rules: readonly RuleChoice[];
  /** The built-in study that the text began as. Whatever differs from it is the user's. */
  readonly study: string;
  /** The swap that the text came from, if any. */
  readonly earlier?: Swap;
}

const VARIATIONS = ['arms', 'sweep', 'tune'];
const TITLES = ['name', 'question', 'published'];

const inWords = (text: string): string => ruleNames(readYaml(text)).join(', then ');
const questionFor = (text: string): string => `What does ${inWords(text)} teach the student?`;

/** Tells whether a field has a value in `text` that it does not have in `given`. */
function differsFrom(given: string, text: string): (path: FieldPath) => boolean {
  const [old, now] = [readYaml(given), readYaml(text)];
  return (path) =>
    valueAt(now, path) !== undefined && differences(valueAt(old, path), valueAt(now, path)).length > 0;
}

/** A menu for each stage whose rule no arm or sweep overrides. */
export function ruleMenus(experiment: unknown): RuleMenu[] {
  const names = ruleNames(experiment);
  return names.slice(0, MAX_GROUPS).flatMap((current, stage) => {
    const path = ['train', stage, 'rule'];
    const label = names.length > 1 ? `Stage ${stage + 1} rule` : 'Rule';
    return isOverridden(experiment, path) ? [] : [{ label, stage, path, current }];
  });
}

/** Whether the comments, title, arms, sweep and tuning are all still the built-in study's. */
function asksStudysQuestion(text: string, study: string): boolean {
  const [isTyped, given] = [differsFrom(study, text), commentsIn(study)];
  return (
    valueAt(readYaml(text), ['name']) !== undefined &&
    ![...TITLES, ...VARIATIONS].some((key) => isTyped([key])) &&
    commentsIn(text).every((comment) => given.includes(comment))
  );
}

/** Removes what a study says of its old rule: the title and opening comment, and the arms, sweep and tuning that vary training. */
function withoutOldStudy(text: string): string {
  const experiment = readYaml(text);
  const aboutTraining = (word: string): boolean =>
    /^(train|teachers)(\.|$)/.test(word) || ruleNames(experiment).some((rule) => word.includes(rule));
  const stale = VARIATIONS.filter((key) => wordsIn(valueAt(experiment, [key])).some(aboutTraining));
  const retitled = setField(text.replace(/^(#.*\n)+/, ''), ['question'], questionFor(text));
  return [...stale, 'name', 'published'].reduce((edited, key) => removeField(edited, [key]), retitled);
}

/** Gives a stage a rule. A typed value changes only if the rule cannot run with it, and is then kept as a comment. */
function withRule(
  text: string,
  stage: number,
  rule: RuleChoice,
  study: string,
  previous?: RuleChoice,
): string {
  const bare = previous && asksStudysQuestion(text, study) ? withoutOldStudy(text) : text;
  let named = withRuleName(bare, stage, rule.name);
  if (valueAt(readYaml(bare), ['question']) === questionFor(bare))
    named = setField(named, ['question'], questionFor(named));
  const isTyped = differsFrom(study, text);
  const otherKind = previous && previous.onPolicy !== rule.onPolicy;
  const fitted = withNeeds(otherKind ? withUsualSizes(named, stage, rule, isTyped) : named, stage, rule);
  // A bare name that gains an option is no loss.
  const isLost = (path: FieldPath): boolean => path.at(-1) !== 'rule' && isTyped(path);
  return keepComments(text, keepValues(named, fitted, inWords(text), isLost), study);
}

/** The text before the swap, with what the user has changed since. An edit of a field that the swap wrote becomes a comment. */
function carryEdits({ origin, swapped }: Swap, text: string): string {
  const written = differences(readYaml(origin), readYaml(swapped)).map(([path]) => path);
  const inSwap = (path: FieldPath): boolean =>
    path[0] === 'train' && written.some((other) => overlaps(other, path));
  const carried = differences(readYaml(swapped), readYaml(text))
    .filter(([path]) => !inSwap(path))
    .reduce((edited, [path, value]) => changeField(edited, path, value), origin);
  return keepComments(text, keepValues(text, carried, inWords(text), differsFrom(swapped, text)), swapped);
}

/** Points a stage at another source, if its teacher was renamed or removed while the stage did not use it. */
function withKnownSource(text: string, stage: number, earlier: string): string {
  const [had, has] = [earlier, text].map((version) => keysOf(valueAt(readYaml(version), ['teachers'])));
  const path = ['train', stage, 'from'];
  const lost = wordsIn(valueAt(readYaml(text), path)).some(
    (name) => had.includes(name) && !has.includes(name),
  );
  return lost ? setField(text, path, has.find((name) => !had.includes(name)) ?? has[0] ?? 'student') : text;
}

/** Gives a stage another rule. Going back to the first rules brings back the text that had them, comments and all. */
export function swapRule(
  text: string,
  stage: number,
  rule: RuleChoice,
  { rules, study, earlier }: SwapContext,
): { text: string; swap?: Swap } {
  const previous = rules.find(({ name }) => name === ruleNames(readYaml(text))[stage]);
  const swapped = withRule(text, stage, rule, study, previous);
  // A misspelt rule is mended, and nobody goes back to it.
  if (!previous) return { text: swapped };
  const continues = earlier && inWords(earlier.swapped) === inWords(text);
  const origin = continues ? withKnownSource(carryEdits(earlier, text), stage, earlier.origin) : text;
  if (inWords(origin) === inWords(swapped)) return { text: origin };
  const [before, after] = [origin, swapped].map((version) => keysOf(readYaml(version)));
  const setAside = before.filter((key) => key !== 'name' && !after.includes(key));
  return { text: swapped, swap: { origin, rules: inWords(origin), swapped, setAside } };
}
