// A task's checker for replies that come from outside an experiment: the rows of a file, or the lines of a stream.
import { type BuiltPart, createRandom, InputError } from '@reasonlab/core';
import { isRecord, messageOf } from '@reasonlab/core/internal';
import type { Grader, RawRow } from '@reasonlab/datasets';
import { gradeReply, markedText, unpack } from '@reasonlab/datasets/internal';
import { type TaskFamily, tasks, type Verdict } from '@reasonlab/tasks';
import { wordsOf } from '@reasonlab/tasks/internal';

/** A task, with the name that errors give it. */
export type Task = Pick<BuiltPart<TaskFamily>, 'name' | 'product'>;
type Grade = NonNullable<ReturnType<Grader>>;

/** A tokeniser's own tokens, such as `<pad>`, which a network can write besides its task's words. */
const SPECIAL_TOKEN = /^<[^<>]+>$/;

const NO_ANSWER: ReturnType<typeof checkReply> = { correct: false };

/** Whether a network could have written a reply. */
function isInWords({ vocabulary }: TaskFamily, reply: string): boolean {
  const isSpecial = (word: string): boolean => SPECIAL_TOKEN.test(word) && !/answer|think/i.test(word);
  return wordsOf(reply).every((word) => vocabulary.includes(word) || isSpecial(word));
}

function notAProblem({ name }: Task, what: string, error: unknown): InputError {
  return new InputError(`${what} is not a problem of the task "${name}": ${messageOf(error)}`);
}

/** The answer of a task's own solution. Throws if it has none, as for a problem that cannot be solved. */
export function goldOf(task: Task, problem: unknown): string {
  try {
    const solved = task.product.check(problem, task.product.solution(problem, createRandom('gold')));
    if (!solved.correct) throw new Error('its own solution fails');
    return String(solved.answer ?? '');
  } catch (error) {
    throw notAProblem(task, '"problem"', error);
  }
}

/** Reads a problem from data. A task without a reader of its own must at least be able to solve it. */
function readProblem(task: Task, value: unknown, what: string = '"problem"'): unknown {
  if (!task.product.readProblem) {
    goldOf(task, value);
    return value;
  }
  try {
    return task.product.readProblem(value);
  } catch (error) {
    throw notAProblem(task, what, error);
  }
}

/** A row has its problem in `problem`, in fields of its own, as verl and reasoning-gym nest it, or as a network's prompt. */
export function problemOf(task: Task, raw: RawRow, question: string): unknown {
  const given = unpack(raw.problem);
  if (!task.product.readProblem) {
    if (given === undefined) throw new InputError('the row has no "problem", as `problems --task` writes it');
    return readProblem(task, given);
  }
  if (isRecord(given)) return readProblem(task, given);
  const prompt = [raw.prompt, question].find(
    (text) => typeof text === 'string' && text && isInWords(task.product, text),
  );
  if (prompt) return readProblem(task, prompt, 'the prompt');
  const [model, metadata] = [unpack(raw.reward_model), unpack(raw.metadata)];
  const own = Object.fromEntries(Object.entries(raw).map(([name, value]) => [name, unpack(value)]));
  const nested = [isRecord(model) && unpack(model.ground_truth), metadata].filter(isRecord);
  return readProblem(task, Object.assign({}, ...nested, own), 'the row');
}

function checkWords({ name, product }: Task, problem: unknown, reply: string): Verdict {
  const checked = product.check(problem, reply);
  if (typeof checked?.correct !== 'boolean')
    throw new InputError(`the check of task "${name}" must give { answer, correct }`);
  return { ...checked, answer: checked.answer == null ? undefined : String(checked.answer) };
}

/**
 * Checks a reply that has ended. One in the task's own words is checked as a network's is. In any other, as a language
 * model writes it, the final answer is checked, and the reply does not have the task's form.
 *
 * @param strict - Takes only an answer that is boxed, tagged or stated.
 */
export function checkReply(
  task: Task,
  problem: unknown,
  reply: string,
  strict: boolean,
): Verdict & Pick<Grade, 'found'> {
  const family = task.product;
  const hasOneAnswer = family.question && !family.closedQuestion;
  if (isInWords(family, reply) || !(family.checkAnswer || hasOneAnswer)) {
    const checked = checkWords(task, problem, reply);
    if (checked.answer !== undefined || strict || !family.checkAnswer) return checked;
  }
  const marked = markedText(reply);
  if (family.checkAnswer) {
    const text = marked?.text ?? (strict ? '' : reply.trim());
    return { ...family.checkAnswer(problem, text), found: marked?.found, wellFormed: false };
  }
  if (marked && wordsOf(marked.text).length > 1 && isInWords(family, marked.text))
    return { ...checkWords(task, problem, marked.text), found: marked.found, wellFormed: false };
  const asked = { question: family.question?.(problem) ?? '', gold: goldOf(task, problem), truncated: false };
  const { extracted, verdict, found } = gradeReply(reply, asked, strict);
  return { answer: extracted ?? undefined, correct: verdict === 'correct', found, wellFormed: false };
}

/**
 * The built-in task that checks a reply, in a row that `problems --task` wrote. A reply in the task's words answers
 * `prompt`. Any other answers `question`, and is left to the row's gold. A file of data never chooses code to load.
 */
export function taskOfReply(raw: RawRow, reply: string): Task | undefined {
  const part = raw.formatVersion === undefined ? undefined : tasks.find(({ name }) => name === raw.task);
  if (!part) return undefined;
  const [product, text] = [part.create(), markedText(reply)?.text ?? reply];
  return wordsOf(text).length > 1 && isInWords(product, text) ? { name: part.name, product } : undefined;
}

/** Grades a file's replies with a task's checker. Without a task, it takes only those that {@link taskOfReply} knows. */
export function taskGrader(named?: Task): Grader {
  return ({ raw, question, completion, truncated }, strict) => {
    const task = named ?? taskOfReply(raw, completion);
    if (!task) return undefined;
    const problem = problemOf(task, raw, question);
    // As for a network, a reply that was cut off has no answer.
    const {
      answer,
      correct,
      found = 'bare',
    } = truncated ? NO_ANSWER : checkReply(task, problem, completion, strict);
    if (answer === undefined) return { extracted: null, verdict: correct ? 'correct' : 'no-answer' };
    return { extracted: answer, verdict: correct ? 'correct' : 'wrong', found };
  };
}
