// Which field is the gold, where its name does not settle that.
import { answersEqual, type Gold, readGold } from '@reasonlab/answers';
import { InputError } from '@reasonlab/core';
import { isRecord } from '@reasonlab/core/internal';
import { simplify, USUAL_NAMES } from './field-names.js';
import { jsonOf } from './formats/json-row.js';
import type { Detector, Layout } from './layout.js';
import type { RawRow } from './row.js';
import { unpack } from './values.js';

/** A longer text is a worked solution or a reply, and no rival to a gold. */
const LONGEST_RIVAL = 100;
const RIVAL_NAMES = USUAL_NAMES.gold.filter((name) => !name.endsWith('solution'));
const FLAG = /^(?:true|false|[01](?:\.0)?)$/i;

const IS_GOAL =
  'it is in the question, as the number to make, so a reply that only states it would pass (--task countdown checks the working)';

const numbersIn = (text: string): string[] => text.match(/\d+(?:\.\d+)?/g) ?? [];

/** Whether a question says to make this number from others. */
function asksToMake(question: string, goal: string): boolean {
  const making = new RegExp(
    String.raw`\b(?:make|reach|equals?|equal to|evaluates to|target(?: is|:)?) ${goal}\b`,
    'i',
  );
  return (
    making.test(question) &&
    /\b(?:once|using)\b/i.test(question) &&
    numbersIn(question).length > 2 &&
    !question.includes('?')
  );
}

/** In a puzzle such as Countdown, a field with a gold's name has the number to make, which is part of the question. */
function passOverGoals({ keys, layout, peek, passOver }: Detector): void {
  const question = layout.question && jsonOf(peek(layout.question.name) ?? '');
  const given = keys.find((key) => ['nums', 'numbers'].includes(simplify(key)));
  const numbers = given && unpack(peek(given));
  for (const name of USUAL_NAMES.gold) {
    const value = unpack(peek(name));
    const count = (list: readonly unknown[]): number =>
      list.filter((item) => `${item}` === `${value}`).length;
    const isNumber = typeof value !== 'object' && /^\d+$/.test(`${value}`);
    const isBesideNumbers =
      name === 'target' &&
      Array.isArray(numbers) &&
      (!question || count(numbersIn(question)) > count(numbers));
    const isGoal = isNumber && (isBesideNumbers || asksToMake(question ?? '', `${value}`));
    if (isGoal || (isRecord(value) && 'target' in value && 'numbers' in value)) passOver(name, IS_GOAL);
  }
}

/** Finds the gold. In reasonlab's own files, `answer` is what the model answered. */
export function detectGold(detector: Detector): void {
  if (detector.has('formatVersion')) {
    detector.assign('gold', ['gold']);
    return;
  }
  passOverGoals(detector);
  detector.assign('gold');
  detector.findRivals('gold', RIVAL_NAMES);
}

function shortAnswer(value: unknown): string | undefined {
  if (typeof value === 'object' || value === undefined || String(value).length > LONGEST_RIVAL)
    return undefined;
  return readGold(String(value));
}

/** Watches some rows for signs that the wrong field was taken as the gold. */
export interface GoldCheck {
  add(raw: RawRow, layout: Layout, reading: { question: string; gold?: Gold }): void;
  /** @throws `InputError` if only the user can tell which field is the gold. */
  warnings(): string[];
}

/** Starts with no rows seen. */
export function startGoldCheck(): GoldCheck {
  const rivals = new Map<string, { differs: number; flags: number }>();
  const counts = { rows: 0, flags: 0, inQuestion: 0 };
  let taken = '';
  return {
    add(raw, layout, { question, gold }) {
      if (!layout.gold || gold === undefined) return;
      taken ||= layout.gold.name;
      if (taken !== layout.gold.name) return;
      counts.rows++;
      counts.flags += Number(!layout.choices && FLAG.test(`${gold}`));
      counts.inQuestion += Number(!layout.choices && numbersIn(question).includes(`${gold}`));
      for (const rival of layout.gold.rivals ?? []) {
        const answer = shortAnswer(rival.read(raw));
        if (answer === undefined || answersEqual(answer, gold)) continue;
        const seen = rivals.get(rival.name) ?? { differs: 0, flags: 0 };
        rivals.set(rival.name, { differs: seen.differs + 1, flags: seen.flags + Number(FLAG.test(answer)) });
      }
    },
    warnings() {
      const { rows, flags, inQuestion } = counts;
      const warnings = [...rivals].map(([name, seen]) => {
        const both = `Both "${taken}" and "${name}" could be the gold`;
        const mayBeVerdict = simplify(taken) === 'correctanswer' && rows > 1 && flags === rows;
        if (mayBeVerdict && 2 * (seen.differs - seen.flags) > rows)
          throw new InputError(
            `${both}, and the first has only 0 and 1, as a verdict would. Say which with --gold-field`,
          );
        return `${both}, and they differ in ${seen.differs} of the first ${rows} rows. "${taken}" was taken, as its name more often means the right answer; --gold-field names another.`;
      });
      if (rows >= (taken === 'target' ? 3 : 10) && inQuestion === rows)
        warnings.push(
          `The gold "${taken}" is in the question in each of the first ${rows} rows, so a reply can pass by copying it. If it is a goal to reach, check the replies with --task.`,
        );
      return warnings;
    },
  };
}
