import { answersEqual, type Grade, grade } from '@reasonlab/answers';
import { paragraphs, splitThinking, voteKey } from '@reasonlab/answers/internal';
import type { Choice } from './choices.js';
import type { Trace } from './trace.js';

/** What grading reads of a trace, besides its completion. */
type Asked = Pick<Trace, 'question' | 'gold' | 'otherGolds' | 'truncated' | 'choices'>;

function choiceByLabel(answer: string, choices: readonly Choice[]): Choice | undefined {
  return choices.find(({ label }) => label === answer || `(${label})` === answer);
}

/** The choice that an answer names, by its label or else by its text. */
function choiceOf(answer: string, choices: readonly Choice[]): Choice | undefined {
  const byText = choices.filter(({ text }) => text.trim() === answer || answersEqual(answer, text));
  return choiceByLabel(answer, choices) ?? (byText.length === 1 ? byText[0] : undefined);
}

/** The question with its options, which a line of a stream may give apart from it. */
function withOptions(question: string, choices: readonly Choice[]): string {
  if (choices.every(({ text }) => question.includes(text))) return question;
  return paragraphs(question, choices.map(({ label, text }) => `${label}. ${text}`).join('\n'));
}

/**
 * Grades a trace. The last number of one that was cut off is working, so only a marked answer counts there.
 * A choice's label and its text are the same answer.
 */
export function gradeTrace(
  {
    completion,
    question,
    gold = '',
    otherGolds,
    truncated,
    choices,
    checked,
  }: Asked & Pick<Trace, 'completion' | 'checked'>,
  strict = false,
): Grade {
  if (checked) return checked;
  const options = {
    strict: strict || truncated,
    question: choices ? withOptions(question, choices) : question,
  };
  const graded = grade(completion, gold, options);
  for (const other of graded.verdict === 'correct' ? [] : (otherGolds ?? [])) {
    const again = grade(completion, other, options);
    if (again.verdict === 'correct') return again;
  }
  const right = choices && gold !== '' && graded.verdict !== 'correct' && choiceOf(`${gold}`.trim(), choices);
  if (!right) return graded;
  if (graded.extracted === null) return { ...graded, verdict: 'no-answer' };
  // The grader also weighs the words beside a label, which may name another choice.
  if (choiceByLabel(graded.extracted, choices)) return grade(completion, right.label, options);
  return { ...graded, verdict: choiceOf(graded.extracted, choices) === right ? 'correct' : 'wrong' };
}

/** Grades all that a model wrote, thinking included, as a file's trace is graded. Equal answers get the same `key`. */
export function gradeReply(text: string, asked: Asked, strict?: boolean): Grade & { key?: string } {
  const { reply, unfinished } = splitThinking(text);
  const graded = gradeTrace(
    { ...asked, completion: reply, truncated: asked.truncated || Boolean(unfinished) },
    strict,
  );
  return graded.extracted === null ? graded : { ...graded, key: voteKey(graded.extracted, asked.question) };
}

/** The fields that grading adds to a row, from the grades of its traces. A row with a list of completions gains lists. */
export function gradeFields(first: Trace, grades: readonly Grade[]): object {
  const column = (read: (graded: Grade) => string | null): unknown =>
    first.sample === undefined ? read(grades[0]) : grades.map(read);
  return {
    extracted: column(({ extracted }) => extracted),
    verdict: column(({ verdict }) => verdict),
    found: column(({ found }) => found ?? null),
  };
}
