import { paragraphs } from '@reasonlab/answers/internal';
import { isRecord } from '@reasonlab/core/internal';
import type { RawRow } from './row.js';
import { asText, isEmpty, unpack, wrongValue } from './values.js';

/** One message of a conversation. */
export interface Turn {
  /** `system`, `user`, `assistant`, or another role as the file has it. */
  readonly role: string;
  /** What was said, as plain text. */
  readonly content: string;
  /** Reasoning that the message has in a field or part of its own. */
  readonly thinking?: string;
  /** The tools that an assistant's message calls, each as an object. */
  readonly toolCalls?: readonly unknown[];
  /** The call that a tool's message answers. */
  readonly toolCallId?: string;
  /** The tool that a tool's message comes from. */
  readonly name?: string;
}

const ROLES = new Map([
  ['human', 'user'],
  ['prompter', 'user'],
  ['developer', 'system'],
  ...['gpt', 'chatgpt', 'bot', 'model', 'ai'].map((name) => [name, 'assistant'] as const),
]);

export function isMessage(value: unknown): value is RawRow {
  return isRecord(value) && typeof (value.role ?? value.from) === 'string';
}

function readContent(content: unknown, name: string): { text: string; thinking: string } {
  if (!Array.isArray(content)) {
    if (isRecord(content)) return readContent([content], name);
    return { text: String(content ?? ''), thinking: '' };
  }
  const [text, thinking]: string[][] = [[], []];
  for (const part of content) {
    const isThought = isRecord(part) && (part.type === 'thinking' || part.type === 'reasoning');
    const value = isRecord(part) ? (part.text ?? part.thinking ?? part.reasoning ?? part.content) : part;
    // Inspect marks reasoning that a provider encrypted.
    if (isThought && part.redacted) continue;
    // An image has no place in a text trace, and dropping it would change the question.
    if (value === undefined) throw wrongValue(name, 'made of text parts', part.type ?? part);
    (isThought ? thinking : text).push(readContent(value, name).text);
  }
  return { text: text.join('\n'), thinking: paragraphs(...thinking) };
}

/** A call as an object. One with an id takes OpenAI's form, which chat templates read: Inspect and verifiers flatten it. */
function asToolCall(cell: unknown): unknown {
  const call = unpack(cell);
  if (!isRecord(call) || call.id === undefined) return call;
  const name = call.function ?? call.name;
  if (typeof name !== 'string' || call.arguments === undefined) return call;
  return { id: call.id, type: 'function', function: { name, arguments: call.arguments } };
}

function readTurn(message: unknown, name: string): Turn {
  if (!isMessage(message)) throw wrongValue(name, 'a list of messages that each have a role', message);
  const speaker = String(message.role ?? message.from).toLowerCase();
  const { text, thinking } = readContent(message.content ?? message.value ?? message.text, name);
  const own = message.reasoning_content ?? message.reasoning ?? message.thinking;
  const reasoning = paragraphs(readContent(own, name).text, thinking);
  const calls = unpack(message.tool_calls);
  const role = ROLES.get(speaker) ?? speaker;
  const toolCallId = asText(message.tool_call_id, name);
  return {
    role,
    content: text,
    ...(reasoning && { thinking: reasoning }),
    ...(Array.isArray(calls) && calls.length > 0 && { toolCalls: calls.map(asToolCall) }),
    ...(toolCallId && { toolCallId }),
    ...(role === 'tool' && !isEmpty(message.name) && { name: String(message.name) }),
  };
}

/** The messages that a CSV cell holds as text, and otherwise the value itself. */
export function unpackMessages(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*(?:\[\s*)?\{\s*["']/.test(value)) return value;
  const messages = [unpack(value)].flat();
  const [first] = messages;
  // A reply may itself be JSON with a field named "role" or "from".
  const speaker = isMessage(first) ? String(first.role ?? first.from).toLowerCase() : '';
  return ROLES.has(speaker) || ['system', 'user', 'assistant'].includes(speaker) ? messages : value;
}

/** The special tokens that open a turn in the templates of ChatML, Llama 3 and Gemma, and those that only frame turns. */
const OPENS_TURN =
  /(?:<\|im_start\|>|<start_of_turn>|<\|start_header_id\|>)(\w+)(?:<\|end_header_id\|>\n)?\n/g;
const FRAMES_TURN = /<\|(?:im_end|eot_id|begin_of_text|endoftext)\|>\n?|<end_of_turn>\n?|<bos>|<pad>/g;

/** A decoded text without the special tokens that frame its turns. */
export function withoutFraming(text: string): string {
  return text.replace(FRAMES_TURN, '');
}

/** The turns of a prompt that was decoded from a chat template, with or without its special tokens. */
export function readDecodedTurns(text: string): Turn[] | undefined {
  const plain = withoutFraming(text).replace(OPENS_TURN, (_, role) => `\n${ROLES.get(role) ?? role}\n`);
  const [before, ...pieces] = plain.split(/(?:^|\n)(system|user|assistant)\n/);
  if (before !== '' || pieces.at(-2) !== 'assistant') return undefined;
  const turns: Turn[] = [];
  // The last turn is the one that the model was asked to write.
  for (let at = 0; at < pieces.length - 2; at += 2) turns.push({ role: pieces[at], content: pieces[at + 1] });
  return turns;
}

/** Reads OpenAI messages or ShareGPT turns. */
export function readTurns(value: unknown, name: string): Turn[] {
  const messages = unpack(value);
  if (isEmpty(messages)) return [];
  if (isMessage(messages)) return [readTurn(messages, name)];
  if (!Array.isArray(messages)) throw wrongValue(name, 'a list of messages', value);
  return messages.map((message) => readTurn(message, name));
}

/** Reads Alpaca's history: pairs of a request and its reply. Anything else under that name is not one. */
export function readHistory(cell: unknown, name: string): Turn[] {
  const value = unpack(cell);
  if (!Array.isArray(value)) return [];
  if (isMessage(value[0])) return readTurns(value, name);
  if (!value.every((pair) => Array.isArray(pair) && pair.length === 2)) return [];
  return value.flatMap(([request, reply]) => [
    { role: 'user', content: String(request) },
    { role: 'assistant', content: String(reply) },
  ]);
}
