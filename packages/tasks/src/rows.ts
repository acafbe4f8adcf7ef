// A task's problems as a question set, which `solve` can put to a language model.
import { createRandom, type Random } from '@reasonlab/core';
import { showValue } from '@reasonlab/core/internal';
import { isHeldOut } from './held-out.js';
import { scrambled } from './scramble.js';
import type { ClosedQuestion, TaskFamily } from './task.js';

type Range = readonly [number, number];

const PROBES = 100;
const SOLUTIONS_PER_PROBE = 4;

const drawWithin = (task: TaskFamily, [least, most]: Range, random: Random): [unknown, number] => {
  const difficulty = least + random.below(most - least + 1);
  return [task.draw(difficulty, random), difficulty];
};

/** The fields that a row has for a network, and for the task's checker. */
export function networkFields(
  task: TaskFamily,
  problem: unknown,
): { prompt: string; heldOut: boolean; problem: unknown } {
  const prompt = task.prompt(problem);
  return { prompt, heldOut: isHeldOut(prompt), problem };
}

function questionAndAnswer(task: TaskFamily, problem: unknown, random: Random): ClosedQuestion {
  if (task.closedQuestion) return task.closedQuestion(problem);
  const solution = task.solution(problem, random);
  const { answer, correct } = task.check(problem, solution);
  if (correct && answer != null)
    return { question: task.question?.(problem) ?? task.prompt(problem), answer };
  const fault = correct ? 'gives no answer for' : 'rejects';
  throw new Error(
    `check ${fault} its own solution ${showValue(solution)} to ${showValue(task.prompt(problem))}`,
  );
}

/** Draws a problem of a difficulty within `steps`, as a row with the fields of a world problem's and a network's. */
export function drawRow(task: TaskFamily, id: string, steps: Range, random: Random): object {
  const [problem, difficulty] = drawWithin(task, steps, random);
  const { question, answer } = questionAndAnswer(task, problem, random);
  const gold = String(answer);
  return { formatVersion: 1, id, question, gold, answer: gold, difficulty, ...networkFields(task, problem) };
}

/** Looks for a problem with two right answers, among the task's own solutions and changes to them. */
export function findTwoAnswers(
  task: TaskFamily,
  steps: Range,
): { prompt: string; answers: string[] } | undefined {
  const random = createRandom('answers');
  for (let probe = 0; probe < PROBES; probe++) {
    const [problem] = drawWithin(task, steps, random);
    const verdicts = Array.from({ length: SOLUTIONS_PER_PROBE }, () => task.solution(problem, random))
      .flatMap((solution) => [solution, ...scrambled(solution, task.vocabulary, random)])
      .map((completion) => task.check(problem, completion));
    const answers = new Set(
      verdicts.flatMap(({ answer, correct }) => (correct && answer != null ? [answer] : [])),
    );
    if (answers.size > 1) return { prompt: task.prompt(problem), answers: [...answers].slice(0, 2) };
  }
}
