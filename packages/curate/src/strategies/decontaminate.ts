import { fraction, InputError, type QuestionText, rowsWhere, wholeNumber } from '@reasonlab/core';
import { z } from 'zod';
import { createMatcher, type Match, type OverlapSettings } from '../kernels/overlap.js';
import { defineStrategy } from '../strategy.js';

const [CLEAN, SAME_STRUCTURE, OVERLAPS, COPY] = [0, 1, 2, 3];

type Found = Omit<Match, 'index'> & { readonly question: QuestionText };

/** Builds its index on first use, since data with structures may never need one. */
function lazyMatcher(
  questions: readonly QuestionText[],
  settings: OverlapSettings,
): (text: string) => Found | undefined {
  let find: ReturnType<typeof createMatcher> | undefined;
  // Attempts at one problem are usually neighbours.
  let last: { text: string; found?: Found } | undefined;
  return (text) => {
    if (questions.length === 0) return undefined;
    if (last?.text === text) return last.found;
    find ??= createMatcher(
      questions.map(({ question }) => question),
      settings,
    );
    const match = find(text);
    last = { text, found: match && { ...match, question: questions[match.index] } };
    return last.found;
  };
}

/** Gives a function that finds the test question in a trace: by structure if both have one, and else by wording. */
function startSearch(questions: readonly QuestionText[], settings: OverlapSettings) {
  const byStructure = new Map(questions.map((question) => [question.structure, question]));
  const unstructured = questions.filter(({ structure }) => structure === undefined);
  const [inAny, inUnstructured] = [questions, unstructured].map((some) => lazyMatcher(some, settings));
  return ({ question, structure }: QuestionText): (Found & { kind: number }) | undefined => {
    const same = structure === undefined ? undefined : byStructure.get(structure);
    if (same) return { kind: SAME_STRUCTURE, question: same, overlap: 1, isCopy: false };
    const found = (structure === undefined ? inAny : inUnstructured)(question);
    return found && { ...found, kind: found.isCopy ? COPY : OVERLAPS };
  };
}

/** Drops traces whose question is in a test set, whether copied, lightly reworded or inside a longer prompt. */
export const decontaminate = defineStrategy({
  name: 'decontaminate',
  description: 'Drop traces whose question is in a test set, even lightly reworded.',
  options: {
    against: z.string().min(1).describe('The file of test questions.'),
    encoding: z.string().min(1).optional().describe('Its encoding if it is not UTF-8, such as windows-1252.'),
    ngram: wholeNumber(1, 50).default(3).describe('The fewest words in a row that count as shared.'),
    overlap: fraction()
      .default(0.6)
      .describe(
        "The share of a test question's words, weighted by rarity, that a row must have to be dropped.",
      ),
  },
  create: ({ against, encoding, ...settings }) => ({
    needs: [],
    reason: `its question is in ${against}`,
    questionFile: against,
    questionEncoding: encoding,
    readText(questions) {
      if (questions.length === 0) {
        throw new InputError('there are no questions to decontaminate against', { file: against });
      }
      const search = startSearch(questions, settings);
      return (trace) => search(trace)?.kind ?? CLEAN;
    },
    reasons(table) {
      const matches = table.column('derived');
      const texts = new Map([
        [COPY, `it is an exact copy of a question in ${against}`],
        [OVERLAPS, `its question overlaps one in ${against}`],
      ]);
      return (row) => texts.get(matches[row]);
    },
    explainText(questions) {
      const search = startSearch(questions, settings);
      const numbers = new Map(questions.map((question, index) => [question, index + 1]));
      return (trace) => {
        const found = search(trace);
        if (!found) return undefined;
        const how =
          found.kind === SAME_STRUCTURE
            ? 'the same structure as'
            : `${Math.round(100 * found.overlap)}% overlap with`;
        return `${how} question ${numbers.get(found.question)} of ${against}: ${found.question.question}`;
      };
    },
    select(table) {
      const matches = table.column('derived');
      return rowsWhere(table, (row) => matches[row] === CLEAN);
    },
    warn(table) {
      const matches = table.column('derived');
      const removed = rowsWhere(table, (row) => matches[row] === OVERLAPS).length;
      if (2 * removed <= table.size) return undefined;
      const outcome = `"decontaminate" removed ${removed} of ${table.size} rows that are not exact copies`;
      return `${outcome}; if they only share a template with ${against}, raise overlap or ngram`;
    },
  }),
});
