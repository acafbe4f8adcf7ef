// A network is scored by sampling, on problems that training never draws. Before and after training it meets the
// same problems with the same seeds.
import { type AnswerExample, type Metrics, type Move, passAtK, type Random } from '@reasonlab/core';
import type { Network } from '@reasonlab/neural';
import { repeatProblems } from '../../loop/attempt.js';
import type { Solver } from '../../loop/search.js';
import type { ProblemSettings } from '../../planning/schema.js';
import type { Evaluation, TrialContext } from '../environment.js';
import { evaluateBySearch, type SearchTest } from '../evaluate-by-search.js';
import type { Row } from './attempts.js';
import { writeRows } from './policy.js';
import { endOf, type Passage } from './reasoner.js';
import { showProblem, showReply } from './show.js';
import type { Sampling, TaskProblems, TaskWorld } from './task-world.js';
import { networkWriter } from './writers.js';

/** A kind of problem to test on. */
export interface TestSet extends ProblemSettings, Sampling {
  readonly name: string;
}

/** `evaluate` and its `sets`. */
export interface TestSets {
  readonly main: TestSet;
  readonly named: readonly TestSet[];
}

export const TEST_PROBLEMS = 1000;
const PASS_AT_K_PROBLEMS = 200;
const ANSWERS_SHOWN = 6;
/** Attempts are sampled this many at a time, which bounds their memory and lets a run be stopped. */
const CHUNK = 512;

const meanOf = <Item>(items: readonly Item[], value: (item: Item) => number | boolean): number =>
  items.reduce((sum, item) => sum + Number(value(item)), 0) / items.length;

export function attempt(
  world: TaskWorld,
  network: Network,
  problems: TaskProblems,
  rows: ArrayLike<number>,
  random: Random,
): Row[] {
  return writeRows(
    world,
    'student',
    networkWriter(() => network),
    problems,
    rows,
    random,
  );
}

/** What some attempts say of the network that sampled them. */
export function describeRows(rows: readonly Row[]): Metrics {
  const length = meanOf(rows, ({ tokens }) => tokens.length);
  const entropy = meanOf(rows, ({ entropies }) => entropies?.reduce((sum, one) => sum + one, 0) ?? 0);
  return {
    accuracy: meanOf(rows, ({ correct }) => correct),
    length,
    // A network that has diverged may write nothing.
    entropy: entropy / length || 0,
    malformed: meanOf(rows, ({ wellFormed }) => !wellFormed),
  };
}

/** Accuracy at each difficulty that the attempts have, which come in rising order. */
function byDifficulty(rows: readonly Row[]): Map<number, number> {
  const levels = new Map<number, Row[]>(rows.map(({ problem }) => [problem.difficulty, []]));
  for (const row of rows) levels.get(row.problem.difficulty)?.push(row);
  return new Map(
    [...levels].map(([difficulty, level]) => [difficulty, meanOf(level, ({ correct }) => correct)]),
  );
}

/** The difficulty at which accuracy first falls through a half. It is taken to be 1 just below `lowest`. */
export function horizonOf(
  accuracies: Iterable<[difficulty: number, accuracy: number]>,
  lowest: number,
): number {
  let [easier, above] = [lowest - 1, 1];
  for (const [difficulty, accuracy] of accuracies) {
    if (accuracy < 0.5) return easier + ((difficulty - easier) * (above - 0.5)) / (above - accuracy);
    [easier, above] = [difficulty, accuracy];
  }
  return easier;
}

function searchTest(world: TaskWorld, problems: TaskProblems, hardest: number): SearchTest {
  const textOf = (path: readonly Move[]): string => endOf(path as readonly Move<Passage>[]).words.join(' ');
  return {
    problems,
    hardest,
    grade(index, { answer, path, solutions }) {
      const { problem } = problems.list[index];
      const correct = answer !== null && world.check(problem, textOf(path)).correct;
      return {
        correct,
        faultless: correct && world.isFaultless(problem, textOf(path)),
        covered: solutions.some((solution) => world.check(problem, textOf(solution.path)).correct),
        describe: () => ({ question: world.question(problem), gold: world.gold(problem) }),
      };
    },
  };
}

/** A few of the problems that both lists attempt, evenly spaced. */
export function pickAnswers(
  world: TaskWorld,
  before: readonly Row[],
  after: readonly Row[],
): AnswerExample[] {
  const count = Math.min(ANSWERS_SHOWN, before.length);
  return Array.from({ length: count }, (_, shown) => {
    const row = Math.floor(((shown + 0.5) * before.length) / count);
    return {
      ...showProblem(world, before[row].problem),
      before: showReply(world, before[row]),
      after: showReply(world, after[row]),
    };
  });
}

/** @param networks - The network before training, and after. */
export async function evaluate(
  world: TaskWorld,
  { settings, detailed, random: trial, report }: TrialContext,
  tests: TestSets,
  networks: readonly [Network, Network],
  solver: Solver | undefined,
): Promise<Evaluation> {
  const { count = TEST_PROBLEMS, trees: treeCount, passAt = [] } = settings.evaluate;
  const draw = (set: TestSet, size: number, random: Random): TaskProblems =>
    world.draw('test', size, set, { temperature: set.temperature, maxTokens: set.maxTokens }, random);

  /** Samples each problem in chunks of whole groups, and keeps only what `keep` makes of each group. */
  async function sampleAll<Kept>(
    network: Network,
    problems: TaskProblems,
    samples: number,
    random: Random,
    keep: (group: Row[]) => Kept,
  ): Promise<Kept[]> {
    const kept: Kept[] = [];
    while (kept.length < problems.count) {
      const size = Math.min(Math.ceil(CHUNK / samples), problems.count - kept.length);
      const first = kept.length;
      const rows = attempt(
        world,
        network,
        problems,
        repeatProblems(size, samples).map((index) => first + index),
        random.fork(first),
      );
      for (let group = 0; group < size; group++)
        kept.push(keep(rows.slice(group * samples, (group + 1) * samples)));
      await report();
    }
    return kept;
  }
  /** Before and after training. */
  async function sampleBoth<Kept>(
    problems: TaskProblems,
    samples: number,
    random: Random,
    keep: (group: Row[]) => Kept,
  ): Promise<Kept[][]> {
    const before = await sampleAll(networks[0], problems, samples, random, keep);
    return [
      before,
      settings.train.length === 0 ? before : await sampleAll(networks[1], problems, samples, random, keep),
    ];
  }
  const isFaultless = (row: Row): boolean => row.correct && world.isFaultless(row.problem.problem, row.text);

  async function score(set: TestSet, random: Random, trees: number) {
    const problems = draw(set, count, random.fork('problems'));
    const [before, after] = await sampleBoth(problems, 1, random, ([row]) => row);
    const searched =
      solver &&
      (await evaluateBySearch(
        solver,
        searchTest(world, problems, set.steps[1]),
        random.fork('search'),
        trees,
      ));
    return { problems, before, after, searched };
  }

  async function measurePassAtK(random: Random): Promise<number[][]> {
    if (passAt.length === 0) return [];
    const samples = Math.max(...passAt);
    const problems = draw(tests.main, Math.min(count, PASS_AT_K_PROBLEMS), random);
    const successes = await sampleBoth(problems, samples, random, (group) => [
      group.filter(({ correct }) => correct).length,
      group.filter(isFaultless).length,
    ]);
    return passAt.map((k) =>
      successes.flatMap((groups) =>
        [0, 1].map((kind) => meanOf(groups, (right) => passAtK(samples, right[kind], k))),
      ),
    );
  }

  const random = trial.fork('evaluate');
  const { problems, before, after, searched } = await score(tests.main, random, detailed ? treeCount : 0);
  const greedy = await sampleBoth({ ...problems, temperature: 0 }, 1, random, ([{ correct }]) => correct);
  const [start, end] = [describeRows(before), describeRows(after)];
  const [startLevels, endLevels] = [before, after].map(byDifficulty);
  const [lowest, highest] = tests.main.steps;
  // With fewer problems than difficulties there is no whole curve to give.
  const curveOf = (levels: Map<number, number>): number[] =>
    levels.size > highest - lowest ? [...levels.values()] : [];
  const metrics: Record<string, number> = {
    ...end,
    accuracyWithoutLuck: meanOf(after, isFaultless),
    ...(searched && { ...searched.metrics, singleAccuracy: end.accuracy }),
    greedyAccuracy: meanOf(greedy[1], Number),
    horizon: horizonOf(endLevels, lowest),
    initialAccuracy: start.accuracy,
    initialGreedyAccuracy: meanOf(greedy[0], Number),
    initialLength: start.length,
    initialEntropy: start.entropy,
  };
  const distinct = new Set(problems.list.map(({ prompt }) => prompt.join())).size;
  if (distinct < count / 2) metrics.distinctTestProblems = distinct;
  for (const set of tests.named) {
    const scored = await score(set, random.fork('set', set.name), 0);
    metrics[`accuracy/${set.name}`] = (scored.searched?.metrics ?? describeRows(scored.after)).accuracy;
    metrics[`initialAccuracy/${set.name}`] = describeRows(scored.before).accuracy;
  }
  return {
    metrics,
    byDifficulty: curveOf(endLevels),
    passAtK: await measurePassAtK(random.fork('pass@k')),
    trees: detailed ? searched?.trees : undefined,
    contrastingTree: searched?.contrastingTree,
    skill: [],
    before: { skill: {}, horizon: horizonOf(startLevels, lowest), byDifficulty: curveOf(startLevels) },
    answers: detailed ? pickAnswers(world, before, after) : undefined,
  };
}
