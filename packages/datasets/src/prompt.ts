import { paragraphs } from '@reasonlab/answers/internal';
import { choicesText, detectChoices } from './choices.js';
import { isMessage, readHistory, readTurns, type Turn, unpackMessages } from './conversation.js';
import { simplify, USUAL_NAMES } from './field-names.js';
import { jsonOf } from './formats/json-row.js';
import type { Detector, Field, Layout } from './layout.js';
import type { RawRow } from './row.js';
import { applyToolLayout } from './tools/tool-layout.js';
import { TOOL_LAYOUTS } from './tools/tools.js';
import { asText, isEmpty, unpack, type ValueReader } from './values.js';

/** What a model was asked, and what the row's conversation says that it replied. */
export interface Prompt {
  readonly question: string;
  readonly system?: string;
  readonly history: readonly Turn[];
  /** The turns after the question. */
  readonly replies: readonly Turn[];
}

/** Reads a field that a row may lack. */
export function readField<T>(raw: RawRow, field: Field | undefined, as: ValueReader<T>): T | undefined {
  return field && as(field.read(raw), field.name);
}

/** Under the name `context`, files also have a category, or the token ids of a conversation. */
function isPassage(value: unknown): boolean {
  const pieces = [unpack(value)].flat();
  return pieces.every((piece) => typeof piece === 'string') && /\S\s+\S|[^ -~]/.test(pieces.join(' '));
}

function isFlatList(value: unknown): value is unknown[] {
  return Array.isArray(value) && value.every((item) => typeof item !== 'object' || item === null);
}

/** A list of texts becomes paragraphs, and a list of rows a table. Any other structure is shown whole, as JSON. */
function asPassage(value: unknown, name: string): string | undefined {
  const content = unpack(value);
  if (typeof content !== 'object' || content === null) return asText(value, name);
  if (isFlatList(content)) return paragraphs(...content.map((item) => asText(item, name)));
  const isTable = Array.isArray(content) && content.every(isFlatList);
  return isTable ? content.map((row) => row.join(' | ')).join('\n') : jsonOf(content);
}

/** Finds the fields that make up a prompt. */
export function detectPrompt(detector: Detector): void {
  const { assign, has, layout } = detector;
  applyToolLayout(detector, TOOL_LAYOUTS);
  for (const role of ['id', 'question', 'messages', 'system', 'history', 'choices'] as const) assign(role);
  if (layout.question && simplify(layout.question.name) === 'instruction') assign('input');
  if (layout.question) assign('context', USUAL_NAMES.context, isPassage);
  detectChoices(detector);
  // lm-evaluation-harness logs the data set's own row under `doc`.
  if (has('resps'))
    assign(
      'context',
      USUAL_NAMES.context.map((name) => `doc.${name}`),
      isPassage,
    );
}

/** The question field's messages, if it has those and not plain text. */
function messagesOf(raw: RawRow, { question }: Layout): readonly Turn[] | undefined {
  const value = unpackMessages(question?.read(raw));
  return question && Array.isArray(value) && isMessage(value[0])
    ? readTurns(value, question.name)
    : undefined;
}

function wholeQuestion(question: string, raw: RawRow, layout: Layout): string {
  const context = readField(raw, layout.context, asPassage);
  return paragraphs(
    context && !question.includes(context.trim()) ? context : undefined,
    question,
    readField(raw, layout.input, asText),
    choicesText(raw, layout, question),
  );
}

/** Reads the prompt of a row. In a conversation, the question is the last message from the user. */
export function readPrompt(raw: RawRow, layout: Layout): Prompt {
  const asMessages = messagesOf(raw, layout);
  const turns = [
    ...(readField(raw, layout.history, readHistory) ?? []),
    ...(asMessages ?? readField(raw, layout.messages, readTurns) ?? []),
  ];
  const own = asMessages ? undefined : readField(raw, layout.question, asText);
  const inTurns = asMessages || !isEmpty(layout.messages?.read(raw));
  const asked = inTurns ? turns.findLastIndex(({ role }) => role === 'user') : turns.length;
  const before = turns.slice(0, Math.max(asked, 0));
  const system = before[0]?.role === 'system' ? before.shift()?.content : undefined;
  return {
    question: own ? wholeQuestion(own, raw, layout) : (turns[asked]?.content ?? ''),
    system: system ?? readField(raw, layout.system, asText),
    history: before,
    replies: turns.slice(asked + 1),
  };
}
