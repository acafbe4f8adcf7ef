import { readGold } from '@reasonlab/answers';
import { paragraphs } from '@reasonlab/answers/internal';
import type { Columns, ColumnType } from '../formats/encoder-types.js';
import type { Trace } from '../trace.js';
import { messageOf, promptOf, repliesOf, withCalls, withThinking } from './messages.js';

/** A layout that trainers read. */
export type ExportFormat =
  'sft' | 'prompt-completion' | 'preference' | 'unpaired' | 'stepwise' | 'prompts' | 'sharegpt' | 'verl';

/** What a true step label says: that the step's method is right, or that the value after it is. */
export type LabelMeaning = 'method' | 'value';

/** What a row needs besides its trace. */
export interface RowContext {
  /** 1, 0, or NaN for unknown. */
  readonly correct: number;
  readonly labelMeaning?: LabelMeaning;
  readonly split: 'train' | 'validation';
  /** The trace's position among all that were read. */
  readonly index: number;
  /** The name of its file. */
  readonly source: string;
}

/** How traces become the rows of one format. */
export interface Export {
  readonly columns: Columns;
  /** The columns of the trace table that it reads. */
  readonly needs?: readonly string[];
  /** Whether it has one row for each problem, and no replies. */
  readonly promptsOnly?: true;
  /** Whether a trainer learns to write this row's reply. Which reply of a pair is imitated is settled in pairing. */
  imitates?(correct: number): boolean;
  /** Why it cannot use a trace, if it cannot. */
  objection(trace: Trace, correct: number): string | undefined;
  row(trace: Trace, context: RowContext): object;
}

const MESSAGES: ColumnType = { listOf: { fields: { role: 'text', content: 'text' } } };
const TURNS: ColumnType = { listOf: { fields: { from: 'text', value: 'text' } } };
const SPEAKERS = new Map([
  ['user', 'human'],
  ['assistant', 'gpt'],
]);

const always = (): boolean => true;

function promptAndCompletion(trace: Trace): object {
  return { prompt: promptOf(trace), completion: repliesOf(trace) };
}

function emptyReply({ completion, thinking, toolCalls }: Trace): string | undefined {
  return thinking || toolCalls || completion.trim() ? undefined : 'the reply is empty';
}

/** A step per label: the listed steps, or else paragraphs or lines. One more piece, the answer, joins the last. */
function stepsOf({ steps, stepLabels = [], completion }: Trace): readonly string[] | undefined {
  const count = stepLabels.length;
  if (steps) return steps.length === count ? steps : undefined;
  const splits = ['\n\n', '\n'].map((separator) => ({
    separator,
    pieces: completion.split(separator).filter((piece) => piece.trim()),
  }));
  const split =
    splits.find(({ pieces }) => pieces.length === count) ??
    splits.find(({ pieces }) => pieces.length === count + 1);
  return split && [...split.pieces.slice(0, count - 1), split.pieces.slice(count - 1).join(split.separator)];
}

/** What the row says that its step labels mean, or else `fallback`. */
export function labelMeaningOf({ raw }: Trace, fallback?: LabelMeaning): LabelMeaning | 'unknown' {
  const stated = raw.label_meaning;
  return stated === 'method' || stated === 'value' ? stated : (fallback ?? 'unknown');
}

/** A trace's gold as the bare answer. */
export function goldText({ gold }: Pick<Trace, 'gold'>): string | undefined {
  return gold === undefined ? undefined : readGold(gold);
}

/** All that `grade --stream` takes to know of a question, as JSON text so that a column of it has one type. */
export function referenceOf(asked: Pick<Trace, 'question' | 'gold' | 'choices' | 'difficulty'>): string {
  const { question, gold, choices, difficulty } = asked;
  return JSON.stringify({ question, gold, choices, difficulty });
}

function noGold(trace: Trace): string | undefined {
  return goldText(trace) === undefined ? 'it has no readable gold' : undefined;
}

/** TRL's `accuracy_reward` reads a formula whole only between dollar signs: it takes `3\sqrt{2}` for 3. */
function asSolution(answer: string = ''): string {
  return /^-?\d+(?:\.\d+)?$/.test(answer) ? answer : `$${answer.replace(/(?<!\\)\$/g, '\\$')}$`;
}

/** A format's columns for traces that use tools. Their messages differ in their fields, so each is a JSON value. */
export function withToolColumns(columns: Columns): Columns | undefined {
  const lists = Object.keys(columns).filter((name) => columns[name] === MESSAGES || columns[name] === TURNS);
  const json = [...lists, 'tools'].map((name) => [name, { listOf: 'json' }]);
  return lists.length > 0 ? { ...columns, ...Object.fromEntries(json) } : undefined;
}

/** Joins two rows that `preference` made of single traces. */
export function pairRow(chosen: string, rejected: string): object {
  const { prompt, completion, ...rest } = JSON.parse(chosen);
  return { prompt, chosen: completion, rejected: JSON.parse(rejected).completion, ...rest };
}

export const EXPORTS: Readonly<Record<ExportFormat, Export>> = {
  sft: {
    columns: { messages: MESSAGES },
    imitates: always,
    objection: emptyReply,
    row: (trace) => ({ messages: promptOf(trace).concat(repliesOf(trace)) }),
  },
  'prompt-completion': {
    columns: { prompt: MESSAGES, completion: MESSAGES },
    imitates: always,
    objection: emptyReply,
    row: promptAndCompletion,
  },
  preference: {
    columns: { prompt: MESSAGES, chosen: MESSAGES, rejected: MESSAGES },
    needs: ['problem', 'correct', 'score', 'context', 'reply', 'truncated'],
    objection: (trace, correct) =>
      emptyReply(trace) ??
      (Number.isNaN(correct) && trace.score === undefined ? 'it has no gold, label or score' : undefined),
    row: promptAndCompletion,
  },
  unpaired: {
    columns: { prompt: MESSAGES, completion: MESSAGES, label: 'boolean' },
    needs: ['correct'],
    imitates: (correct) => correct === 1,
    objection: (trace, correct) =>
      emptyReply(trace) ?? (Number.isNaN(correct) ? 'it has no gold or label' : undefined),
    row: (trace, { correct }) => ({ ...promptAndCompletion(trace), label: correct === 1 }),
  },
  stepwise: {
    columns: {
      prompt: 'text',
      completions: { listOf: 'text' },
      labels: { listOf: 'boolean' },
      label_meaning: 'text',
    },
    objection(trace) {
      if (!trace.stepLabels?.length) return 'it has no step labels';
      return stepsOf(trace) ? undefined : 'its steps and step labels differ in number';
    },
    row: (trace, { labelMeaning }) => ({
      // Trainers of step verifiers take plain text, not messages.
      prompt: paragraphs(
        ...[...promptOf(trace), ...trace.between.map(messageOf)].map(({ content, tool_calls }) =>
          withCalls(content, tool_calls),
        ),
      ),
      completions: stepsOf(trace)?.map((step, at) => (at === 0 ? withThinking(trace.thinking, step) : step)),
      labels: trace.stepLabels,
      label_meaning: labelMeaningOf(trace, labelMeaning),
    }),
  },
  prompts: {
    columns: { prompt: MESSAGES, answer: 'text', solution: 'text' },
    needs: ['problem'],
    promptsOnly: true,
    objection: noGold,
    row(trace) {
      const answer = goldText(trace);
      return { prompt: promptOf(trace), answer, solution: asSolution(answer) };
    },
  },
  verl: {
    columns: {
      data_source: 'text',
      prompt: MESSAGES,
      ability: 'text',
      reward_model: { fields: { style: 'text', ground_truth: 'text' } },
      extra_info: { fields: { split: 'text', index: 'integer', id: 'text', reference: 'text' } },
    },
    needs: ['problem'],
    promptsOnly: true,
    objection: noGold,
    row: (trace, { split, index, source }) => ({
      data_source: typeof trace.raw.data_source === 'string' ? trace.raw.data_source : source,
      prompt: promptOf(trace),
      ability: typeof trace.raw.ability === 'string' ? trace.raw.ability : 'math',
      reward_model: { style: 'rule', ground_truth: goldText(trace) },
      extra_info: { split, index, id: trace.id, reference: referenceOf(trace) },
    }),
  },
  sharegpt: {
    columns: { conversations: TURNS },
    imitates: always,
    objection: emptyReply,
    row: (trace) => ({
      conversations: promptOf(trace)
        .concat(repliesOf(trace))
        .map(({ role, content, ...rest }) => ({ from: SPEAKERS.get(role) ?? role, value: content, ...rest })),
    }),
  },
};
