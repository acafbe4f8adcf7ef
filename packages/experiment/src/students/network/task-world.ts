import {
  type BuiltPart,
  createRandom,
  type FieldPath,
  InputError,
  type Random,
  RunError,
} from '@reasonlab/core';
import { blamePart, type ProblemSet, showValue } from '@reasonlab/core/internal';
import type { Network, Tokenizer } from '@reasonlab/neural';
import type { MarkedStep, TaskFamily, Verdict } from '@reasonlab/tasks';
import { drawChain, drawFor, isHeldOut, wordsOf } from '@reasonlab/tasks/internal';
import { createDistribution } from '@reasonlab/world';
import type { ProblemSettings } from '../../planning/schema.js';

/** A problem of a task, with its prompt as tokens. */
export interface TaskProblem {
  readonly problem: unknown;
  readonly difficulty: number;
  readonly prompt: readonly number[];
}

/** How problems are to be answered. */
export interface Sampling {
  readonly temperature: number;
  /** The most tokens in a completion, with its end token. */
  readonly maxTokens: number;
}

/** Problems, as the loop sees them. */
export interface TaskProblems extends ProblemSet, Sampling {
  readonly list: readonly TaskProblem[];
}

/** Problems of each difficulty that are tried before the run, to find their length and any fault in the task. */
const PROBES = 24;

/** A task in a network's tokens. Whatever the task's own code throws is reported with the task's name. */
export class TaskWorld {
  readonly name: string;
  readonly task: TaskFamily;
  readonly tokenizer: Tokenizer;
  readonly context: number;

  constructor({ name, product }: BuiltPart<TaskFamily>, network: Network) {
    this.name = name;
    this.task = product;
    this.tokenizer = network.tokenizer;
    this.context = network.shape.context;
  }

  /** Runs code that calls the task. */
  run<T>(action: (task: TaskFamily) => T): T {
    return blamePart('task', this.name, () => action(this.task));
  }

  encode(text: string): number[] {
    if (typeof text === 'string') return this.tokenizer.encode(text);
    throw new RunError(
      `task "${this.name}" must write prompts and solutions as text, and gave ${showValue(text)}`,
    );
  }

  check(problem: unknown, completion: string): Verdict {
    const verdict = this.run((task) => task.check(problem, completion));
    if (typeof verdict?.correct !== 'boolean')
      throw new RunError(
        `the check of task "${this.name}" must give { answer, correct }, and gave ${showValue(verdict)}`,
      );
    return { ...verdict, answer: verdict.answer == null ? undefined : String(verdict.answer) };
  }

  /** The answer of the task's own solution. */
  gold(problem: unknown): string {
    return (
      this.check(
        problem,
        this.run((task) => task.solution(problem, createRandom('gold'))),
      ).answer ?? ''
    );
  }

  question(problem: unknown): string {
    return this.run((task) => (task.question ?? task.prompt).call(task, problem));
  }

  /** For a task that marks no steps, the whole completion is one. */
  mark(problem: unknown, completion: string): readonly MarkedStep[] {
    const marked = this.run((task) => task.mark?.(problem, completion));
    return marked ?? [{ text: completion, right: this.check(problem, completion).correct }];
  }

  isFaultless(problem: unknown, completion: string): boolean {
    return this.mark(problem, completion).every(({ right }) => right);
  }

  /** Draws problems. Training has random difficulties; a test has them evenly, in rising order. */
  draw(
    use: 'train' | 'test',
    count: number,
    kind: ProblemSettings,
    sampling: Sampling,
    random: Random,
  ): TaskProblems {
    const [lowest, levels] = [kind.steps[0], kind.steps[1] - kind.steps[0] + 1];
    const source = this.#source(kind);
    const list = Array.from({ length: count }, (_, index): TaskProblem => {
      const level = use === 'train' ? random.below(levels) : Math.floor(((index + 0.5) * levels) / count);
      const { problem, prompt } = this.run(() => drawFor(use, source, lowest + level, random));
      return { problem, difficulty: lowest + level, prompt: this.encode(prompt) };
    });
    return { ...sampling, count, list, difficulty: (problem) => list[problem].difficulty };
  }

  /**
   * Refuses problems that the task cannot draw or the network cannot hold.
   *
   * @returns The tokens that a completion is allowed by default: a quarter more than the longest solution needs.
   */
  checkProblems(purpose: 'train' | 'test', kind: ProblemSettings, field: FieldPath): number {
    const refuse = (key: string, reason: string): never => {
      throw new InputError(reason, { field: [...field, key] });
    };
    const [least, most] = this.task.limits ?? [1, Infinity];
    if (kind.steps[0] < least || kind.steps[1] > most)
      refuse(
        'steps',
        `the task "${this.name}" has difficulties from ${least} to ${most}, found ${showValue(kind.steps)}`,
      );
    if (kind.operations && this.name !== 'chains')
      refuse('operations', `only the task "chains" has operations, not "${this.name}"`);
    let longest = 0;
    for (let difficulty = kind.steps[0]; difficulty <= kind.steps[1]; difficulty++) {
      const random = createRandom('probe', difficulty);
      const source = this.#source(kind);
      for (let probe = 0; probe < PROBES; probe++) {
        const use = probe === 0 ? 'test' : 'train';
        const { problem, prompt } = this.run(() => drawFor(use, source, difficulty, random));
        if (use === purpose && isHeldOut(prompt) !== (use === 'test'))
          refuse(
            'steps',
            `at difficulty ${difficulty} the task "${this.name}" has too few problems to keep some for training and others for the test, which would only show what the network has memorised. Leave that difficulty out, or give the task more variety`,
          );
        const solution = this.run((task) => task.solution(problem, random));
        const stray = wordsOf(`${prompt} ${solution}`).find((word) => !this.task.vocabulary.includes(word));
        if (stray !== undefined && typeof solution === 'string' && typeof prompt === 'string')
          throw new InputError(
            `"${this.name}" writes the word ${showValue(stray)}, which its \`vocabulary\` lacks`,
            { field: ['task'] },
          );
        const [asked, answered] = [this.encode(prompt).length, this.encode(solution).length + 1];
        if (!this.check(problem, solution).correct)
          throw new InputError(
            `"${this.name}" rejects its own solution ${showValue(solution)} to ${showValue(prompt)}`,
            { field: ['task'] },
          );
        if (asked + answered > this.context)
          refuse(
            'steps',
            `a problem of difficulty ${difficulty} and its solution take ${asked + answered} tokens, but the network's context is ${this.context}`,
          );
        longest = Math.max(longest, answered);
      }
    }
    return Math.ceil(1.25 * longest) + 1;
  }

  #source({ operations }: ProblemSettings): Pick<TaskFamily, 'draw' | 'prompt'> {
    if (!operations) return this.task;
    const { shares } = createDistribution({ operations });
    return {
      draw: (length, random) => drawChain(length, random, shares),
      prompt: (problem) => this.task.prompt(problem),
    };
  }
}
