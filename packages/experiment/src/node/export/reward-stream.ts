// `grade --stream` with --task or --reward: the checkers and rewards of experiments, for a trainer in another process.
import { type BuiltPart, createRandom, InputError, type Reward, wholeNumber } from '@reasonlab/core';
import { messageOf, printable, validate } from '@reasonlab/core/internal';
import type { BadRow, FieldNames, RawRow, Row } from '@reasonlab/datasets';
import {
  goldText,
  gradeReply,
  jsonOf,
  lineReader,
  type StreamReplies,
  streamRows,
} from '@reasonlab/datasets/internal';
import type { Verdict } from '@reasonlab/tasks';
import { z } from 'zod';
import { scoreAttempts, type WeightedReward } from '../../loop/rewards.js';
import { weightedReward } from '../../planning/schema.js';
import { loadPart, parsePartSpec } from '../part-specs.js';
import { checkReply, goldOf, problemOf, type Task, taskOfReply } from '../task-grader.js';
import { type GradedAttempt, GradedGroup } from './graded-group.js';
import { isLenient } from './marked-answers.js';
import { withVariables } from './variables.js';

const oneOrMany = <Item extends z.ZodType>(item: Item) => z.union([item, z.array(item).min(1)]);

const lineSchema = z.object({
  completion: oneOrMany(z.string()),
  length: oneOrMany(wholeNumber(0)).optional(),
  truncated: oneOrMany(z.boolean()).default(false),
  maxTokens: wholeNumber(1).optional(),
  difficulty: z.number().optional(),
  rewardSeed: z.union([z.string(), z.number()]).optional(),
  problem: z.unknown().optional(),
  question: z.string().default(''),
  gold: z.union([z.string(), z.number(), z.boolean()]).optional(),
  choices: z.array(z.object({ label: z.string(), text: z.string() })).optional(),
});

type Line = z.output<typeof lineSchema>;
type Verifier = (
  line: Line,
  completion: string,
  truncated: boolean,
) => Omit<GradedAttempt, 'completion' | 'truncated'>;

/** As for a network here, a completion that was cut off has no answer. */
function taskVerifier(built: Task, raw: RawRow): Verifier {
  const task = built.product;
  return (line, completion, truncated) => {
    const problem = problemOf(built, raw, line.question);
    const known = { gold: goldOf(built, problem), question: task.prompt(problem) };
    const checked: Verdict = truncated ? { correct: false } : checkReply(built, problem, completion, true);
    const { answer } = checked;
    return {
      ...known,
      answer,
      key: answer,
      verdict: checked.correct ? 'correct' : answer === undefined ? 'no-answer' : 'wrong',
      wellFormed: checked.wellFormed ?? answer !== undefined,
      isFaultless: () =>
        checked.correct && (task.mark?.(problem, completion).every(({ right }) => right) ?? true),
    };
  };
}

/** A completion is well formed if it ends, and its answer is boxed, tagged or stated. */
function goldVerifier(strict: boolean): Verifier {
  return ({ question, gold, choices }, completion, truncated) => {
    const bare = goldText({ gold });
    if (bare === undefined) throw new InputError('the line has no "gold" with an answer in it');
    const asked = { question, gold, choices, truncated };
    const { extracted, verdict, key, found } = gradeReply(completion, asked, strict);
    const isMarked =
      found !== undefined && (strict || gradeReply(completion, asked, true).extracted !== null);
    return {
      question,
      gold: bare,
      answer: extracted ?? undefined,
      key,
      verdict,
      wellFormed: !truncated && isMarked,
      isLenientlyCorrect: () => gradeReply(completion, asked, false).verdict === 'correct',
    };
  };
}

function gradeLine(line: Line, verify: Verifier): GradedAttempt[] {
  const completions = [line.completion].flat();
  for (const field of ['length', 'truncated'] as const) {
    const list = line[field];
    if (Array.isArray(list) && list.length !== completions.length)
      throw new InputError(`"${field}" has ${list.length} entries, for ${completions.length} completions`);
  }
  return completions.map((completion, row) => {
    const own = <Value>(given: Value | Value[]): Value => (Array.isArray(given) ? given[row] : given);
    const [truncated, length, { maxTokens, difficulty }] = [own(line.truncated), own(line.length), line];
    return { ...verify(line, completion, truncated), completion, truncated, length, maxTokens, difficulty };
  });
}

/**
 * Scores the attempts of a line as the stream would, and throws what it would answer with.
 *
 * @param terms - The rewards.
 * @param line - A line with a gold.
 */
export async function tryLine(terms: readonly WeightedReward[], line: object): Promise<void> {
  const attempts = gradeLine(validate(lineSchema, line), goldVerifier(true));
  await scoreAttempts(terms, new GradedGroup(attempts), createRandom('try'));
}

/** A line with only our own names is taken as it is. Any other is read like a row of a file. */
function fieldsReader(fields: FieldNames, hasTask: boolean): (row: Row) => Record<string, unknown> {
  // To a file, `problem` is the question's text.
  const detect = lineReader(hasTask ? { ...fields, question: '', gold: '' } : fields);
  const names = ['id', ...Object.keys(lineSchema.shape)].filter((name) => hasTask || name !== 'problem');
  const isOurs = ({ raw }: Row): boolean =>
    Object.keys(fields).length === 0 &&
    Object.keys(raw).every((name) => names.includes(name)) &&
    lineSchema.safeParse(raw).success;
  return (row) => (isOurs(row) ? row.raw : { ...row.raw, ...detect(row) });
}

interface StreamOptions {
  readonly task?: string;
  readonly rewards?: readonly string[];
  readonly strict?: boolean;
  readonly fields?: FieldNames;
}

async function loadReward(text: string): Promise<WeightedReward & BuiltPart<Reward>> {
  const { weight, ...spec } = validate(weightedReward, withVariables(parsePartSpec(text, '--reward')), [
    '--reward',
  ]);
  return { ...(await loadPart('reward', spec)), weight };
}

/**
 * Grades and rewards JSON lines as they arrive. A line has one attempt, or lists with all the attempts at a problem.
 * Every line that is not blank gets one reply.
 *
 * @param input - UTF-8 bytes.
 * @param options - The task and the rewards as flags give them: a name, a file or inline YAML. `fields` overrides detection.
 */
export async function* rewardStream(
  input: AsyncIterable<Buffer>,
  { task, rewards = ['correct'], strict, fields = {} }: StreamOptions,
): AsyncGenerator<StreamReplies> {
  if (task !== undefined && strict)
    throw new InputError('--strict is for gold answers, and a task has its own checker');
  if (task !== undefined && (fields.gold ?? fields.question) !== undefined)
    throw new InputError(
      'a task takes the question and the gold from "problem", so their fields cannot be named',
    );
  const readFields = fieldsReader(fields, task !== undefined);
  const terms = await Promise.all(rewards.map(loadReward));
  const lenient = isLenient(terms.map(({ spec }) => spec));
  if (strict && lenient)
    throw new InputError('--strict contradicts `strict: false` in the reward; give only one of them');
  const named =
    task === undefined ? undefined : await loadPart('task', withVariables(parsePartSpec(task, '--task')));
  const byGold = goldVerifier(!lenient);

  function verifierOf({ raw }: Row): Verifier {
    return (line, completion, truncated) => {
      const checker = named ?? taskOfReply(raw, completion);
      return (checker ? taskVerifier(checker, raw) : byGold)(line, completion, truncated);
    };
  }

  async function replyTo(row: Row | BadRow): Promise<object> {
    if ('reason' in row) return { line: row.line, error: row.reason };
    let { id } = row.raw;
    try {
      const found = readFields(row);
      id = found.id;
      const line = validate(lineSchema, found);
      const attempts = gradeLine(line, verifierOf(row));
      // The question is in the address so that the graders of several processes draw different numbers.
      const { total } = await scoreAttempts(
        terms,
        new GradedGroup(attempts),
        createRandom(line.rewardSeed ?? row.line, attempts[0].question),
      );
      const shaped = (values: unknown[]): unknown => (Array.isArray(line.completion) ? values : values[0]);
      return {
        id,
        extracted: shaped(attempts.map(({ answer }) => answer ?? null)),
        verdict: shaped(attempts.map(({ verdict }) => verdict)),
        reward: shaped([...total]),
      };
    } catch (error) {
      return { id, line: row.line, error: messageOf(error) };
    }
  }

  for await (const rows of streamRows(input)) {
    const replies = await Promise.all(rows.map(replyTo));
    yield {
      text: printable(replies.map((reply) => `${jsonOf(reply)}\n`).join('')),
      errors: replies.filter((reply) => 'error' in reply).length,
    };
  }
}
