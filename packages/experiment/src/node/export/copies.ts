// Finds copies of a question that differ in a stock phrase before or after it, such as "Let's think step by step."
// `decontaminate` would also match other numbers in the same template, and leave nothing of a generated data set.
import { voteKey } from '@reasonlab/datasets/internal';
import type { Question } from './questions.js';

/** The end of a sentence or line, or of a formula that a capital letter follows. */
const SENTENCE_BREAK = /(?<=[.?!:])\s+|(?<=[。？！])|(?<=[^\p{L}\s,])\s+(?=\p{Lu})|\n/u;
const WORD = /[\p{L}\p{N}]+|[^\s.,?!:。]/gu;

/** A question's words, with a space between them and at each end. */
interface Wording {
  readonly whole: string;
  /** Without the sentences at its start and end that more questions have than its rarest. */
  readonly core: string;
  /** Equal for equal answers. */
  readonly answer?: string;
}

/** Some questions, which can be asked whether they include a copy of another. */
export interface QuestionSet {
  add(question: Question): void;
  hasCopyOf(question: Question): boolean;
}

/** What is known of copies among some questions. */
export interface Copies {
  /** How many of these differ in more than stock phrases. */
  countDistinct(questions: readonly Question[]): number;
  createSet(): QuestionSet;
}

function sentencesOf({ question }: Question): string[] {
  return question
    .split(SENTENCE_BREAK)
    .flatMap((sentence) => sentence.normalize('NFKC').toLowerCase().match(WORD)?.join(' ') ?? []);
}

const wordsOf = (text: string): string[] => text.trim().split(' ');

function append<Value>(lists: Map<string, Value[]>, key: string, value: Value): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

/** One holds the other's core, and their answers do not show them to be different problems. */
function areCopies(a: Wording, b: Wording): boolean {
  const answersDiffer = a.answer !== undefined && b.answer !== undefined && a.answer !== b.answer;
  return !answersDiffer && (a.whole.includes(b.core) || b.whole.includes(a.core));
}

/** Learns which sentences are stock phrases, from how many of all the questions have them. */
export function findCopies(all: readonly Question[]): Copies {
  const [sentenceUses, wordUses] = [new Map<string, number>(), new Map<string, number>()];
  for (const sentences of all.map(sentencesOf)) {
    for (const sentence of new Set(sentences))
      sentenceUses.set(sentence, (sentenceUses.get(sentence) ?? 0) + 1);
    for (const word of new Set(sentences.flatMap(wordsOf))) wordUses.set(word, (wordUses.get(word) ?? 0) + 1);
  }

  function wordingOf(question: Question): Wording {
    const sentences = sentencesOf(question);
    const uses = sentences.map((sentence) => sentenceUses.get(sentence) ?? 0);
    const fewest = Math.min(...uses);
    const core = sentences.slice(uses.indexOf(fewest), uses.lastIndexOf(fewest) + 1);
    const answer = question.answer === undefined ? undefined : voteKey(question.answer, '');
    return { whole: ` ${sentences.join(' ')} `, core: ` ${core.join(' ')} `, answer };
  }

  /** A text can hold a core only if it has this word of it, so few pairs need comparing. */
  const rarestWord = ({ core }: Wording): string =>
    wordsOf(core).reduce((best, word) =>
      (wordUses.get(word) ?? 0) < (wordUses.get(best) ?? 0) ? word : best,
    );

  return {
    countDistinct: (questions) =>
      new Set(questions.map(wordingOf).map(({ core, answer }) => `${core}${answer}`)).size,
    createSet() {
      const [byWord, byRarestWord] = [new Map<string, Wording[]>(), new Map<string, Wording[]>()];
      return {
        add(question) {
          const wording = wordingOf(question);
          for (const word of new Set(wordsOf(wording.whole))) append(byWord, word, wording);
          append(byRarestWord, rarestWord(wording), wording);
        },
        hasCopyOf(question) {
          const wording = wordingOf(question);
          const candidates = [
            byWord.get(rarestWord(wording)),
            ...wordsOf(wording.whole).map((word) => byRarestWord.get(word)),
          ];
          return candidates.some((list) => list?.some((other) => areCopies(wording, other)));
        },
      };
    },
  };
}
