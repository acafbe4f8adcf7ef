import { answerKey, extractAnswer } from '@reasonlab/answers';
import { voteKey } from '@reasonlab/answers/internal';
import type { Move, Task } from '@reasonlab/core';
import type { Completion } from './completer.js';
import type { Situation } from './prompts.js';

/** The content of a language model's move. */
export interface Passage {
  /** The words that the move adds to the solution. */
  readonly text: string;
  /** The answer as the model wrote it. */
  readonly stated?: string;
  /** Reasoning that came before the reply, as in a `<think>` block. */
  readonly thinking?: string;
}

export type Path = readonly Move<Passage>[];

const words = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Whether a sub-question repeats the question's closing words. No sentence is split off, so decimals are safe. */
function repeatsQuestion(subquestion: string, question: string): boolean {
  const asked = words(subquestion);
  return asked.length >= 4 && ` ${words(question).join(' ')}`.endsWith(` ${asked.join(' ')}`);
}

/** The key of the number after a step's last equals sign, by which steps in different words can agree. */
function resultOf(step: string): string | undefined {
  const [, result] = /=\s*\$?(-?\d[\d,]*(?:[./]\d+)?)[^=]*$/.exec(step) ?? [];
  return result && answerKey(result.replace(/,$/, ''));
}

/** Turns a reply into a move. Null abstains: the reply was cut off, or is not what was asked for. */
export function parseMove(
  task: Task,
  { text, thinking, cutOff }: Completion,
  question: string,
  path: Path,
): Move<Passage> | null {
  if (cutOff || text === '') return null;
  if (task === 'ask') {
    const asked = text.slice(0, text.indexOf('?') + 1).replace(/^\W*sub-?question[^:]{0,5}:\W*/i, '');
    return asked
      ? {
          task,
          final: /^\W*finally\b/i.test(asked) || repeatsQuestion(asked, question),
          content: { text: asked },
        }
      : null;
  }
  if (task === 'rephrase') {
    // What follows the line that says what to find is usually an unasked-for solution.
    const goal = /^.*(?:\bfind\b|\?).*$/im.exec(text);
    return goal && goal.index > 0
      ? { task, final: false, content: { text: text.slice(0, goal.index + goal[0].length) } }
      : null;
  }
  const stated =
    task === 'verify'
      ? /\b(?:yes|no)\b/i.exec(text)?.[0]
      : extractAnswer(text, { fallback: task !== 'step', question });
  if (stated === undefined)
    return task === 'step'
      ? { task, answer: resultOf(text), final: false, content: { text, thinking } }
      : null;
  const final = task === 'answer' ? (path.at(-1)?.final ?? false) : task !== 'verify';
  return { task, answer: voteKey(stated, question), final, content: { text, stated, thinking } };
}

/** The lines of work on a path. A re-answer takes the place of the answer before it. */
export function workLines(path: Path): string[] {
  return path.flatMap(({ task, final, content }, index) => {
    if (task === 'rephrase' || (task === 'answer' && path[index + 1]?.task === 'answer')) return [];
    // Only the last line of a solution may look like its answer.
    const text = final ? content.text : content.text.replace(/\bthe (?:final )?answer is:?/gi, 'That gives');
    return text.split('\n').filter((line) => line.trim() !== '');
  });
}

/** What to show the model, rendered from the whole path. */
export function situationOf(question: string, path: Path, task: Task): Situation {
  const wording = path.findLast((move) => move.task === 'rephrase')?.content.text ?? question;
  const asked = task === 'answer' ? path.findLastIndex((move) => move.task === 'ask') : path.length;
  return {
    question: wording,
    work: workLines(path.slice(0, asked)).join('\n'),
    subquestion: path[asked]?.content.text,
  };
}

/** The first `share` of a solution's sentences, and never the last, which holds its answer. */
export function prefixOf(path: Path, share: number): Path {
  const sentences = workLines(path).flatMap((line) => line.split(/(?<=[.!?])\s+(?=\p{Lu})/u));
  const stating = sentences.findIndex(
    (sentence) => extractAnswer(sentence, { fallback: false }) !== undefined,
  );
  const kept = sentences.slice(
    0,
    Math.min(Math.floor(share * sentences.length), stating < 0 ? sentences.length - 1 : stating),
  );
  return [
    ...path.filter(({ task }) => task === 'rephrase'),
    { task: 'step', final: false, content: { text: kept.join('\n') } },
  ];
}
