import { paragraphs } from './paragraphs.js';

/** A completion, split into the model's thinking and its reply. */
export interface SplitCompletion {
  /** The thinking, without its markers. Absent when the text marks none; empty when the markers hold nothing. */
  readonly thinking?: string;
  /** What follows the thinking, up to the end of the turn. Text with no marker at all comes back unchanged. */
  readonly reply: string;
  /** Present when the thinking never ends. The reply is then empty. */
  readonly unfinished?: true;
}

const TAG = '(?:(?:seed:|mm:|longcat_)?think|thinking|thoughts?|reasoning|scratchpad)';
/** Harmony, the format of gpt-oss, names a channel before each message. Only `final` is for the user. */
const channel = (names: string): string =>
  String.raw`(?:<\|end\|>\s*)?(?:<\|start\|>assistant[^<]{0,80})?<\|channel\|>(?:${names})[^<]{0,80}(?:<\|constrain\|>\w+\s?)?<\|message\|>`;

/** Every known marker, by what it does. */
const MARKERS = {
  opensThinking: [
    `<${TAG}>|\\[THINK\\]|◁think▷`,
    String.raw`<\|(?:begin_of_thought|start_thinking|think(?:ing)?|inner_prefix)\|>`,
    String.raw`<\|channel>thought`, // Gemma
    channel('analysis|commentary'),
  ],
  closesThinking: [
    `</${TAG}>|\\[/THINK\\]|◁/think▷`,
    String.raw`<\|(?:end_of_thought|end_thinking|/think(?:ing)?|inner_suffix)\|>`,
    String.raw`<channel\|>`, // Gemma
    channel('final'),
    'assistantfinal', // Harmony, decoded without its special tokens
  ],
  /** The end of the model's turn, or the start of another. Before any text it is left over from the prompt. */
  endsTurn: [
    String.raw`<\|(?:im_end|endoftext|end_of_text|eot_id|eom_id|eot|end|return|call|end_of_turn(?:_token)?|user|assistant|observation|eo[sm]|endofturn|end_of_sentence|assistant_end|pad)\|>`,
    String.raw`\[\|endofturn\|\]|\[EOS\]`,
    String.raw`</s>|<(?:seed:)?eos>|<pad>|<end_of_turn>|<turn\|>`,
    '<[|｜](?:end[▁_ ]of[▁_ ]sentence|User|Assistant|▁pad▁)[|｜]>',
    String.raw`(?:<\|im_start\|>|<start_of_turn>|<\|turn>|<\|start\|>)(?:assistant|model)?`,
    String.raw`<\|start_header_id\|>\w+<\|end_header_id\|>`,
  ],
  meansNothing: [
    String.raw`<\|(?:(?:begin|end)_of_solution|(?:start|end)_response|begin_of_text|startoftext|reserved_\w+)\|>`,
    '<(?:seed:)?bos>|<[|｜]begin▁of▁sentence[|｜]>',
  ],
};
type Role = keyof typeof MARKERS;
const ROLES = Object.keys(MARKERS) as Role[];
const MARKER = new RegExp(ROLES.map((role) => `(${MARKERS[role].join('|')})`).join('|'), 'iy');
/** Harmony's first channel without its special tokens: "analysisWe need to". */
const BARE_ANALYSIS = /^\s*(?:assistant)?analysis(?=[A-Z\d])/;

interface Marker {
  readonly role: Role;
  readonly start: number;
  readonly end: number;
}

/** A piece of some markers, and where the marker starts if the piece is found at `at`; -1 if none can. */
interface Sign {
  readonly piece: string;
  startOf(text: string, at: number): number;
}

/** Hopping to these with indexOf is several times as fast as a pass of the pattern. */
const SIGNS: readonly Sign[] = [
  // The "<" of arithmetic is followed by a space, a digit or another "<".
  { piece: '<', startOf: (text, at) => (text[at + 1] === '/' || text[at + 1] > '@' ? at : -1) },
  { piece: '◁', startOf: (_, at) => at },
  // LaTeX is full of brackets, but few close as [THINK], [EOS] and [|endofturn|] do.
  { piece: ']', startOf: (text, at) => ('KS|'.includes(text[at - 1]) ? bracketBefore(text, at) : -1) },
];
const BARE_FINAL: Sign = {
  piece: 'final',
  startOf: (text, at) => (text.endsWith('assistant', at) ? at - 'assistant'.length : -1),
};

/** In a short text, one pass for any of these signs costs less than the hops. */
const ANY_SIGN = /<[^\0-.0-@]|◁|[KS|]\]|analysis|assistantfinal/;
const SHORT_TEXT = 4000;

/** Where a square bracket opens shortly before `at`, or -1. */
function bracketBefore(text: string, at: number): number {
  const from = Math.max(0, at - 12);
  const offset = text.slice(from, at).lastIndexOf('[');
  return offset < 0 ? -1 : from + offset;
}

function addMarkers(markers: Marker[], text: string, { piece, startOf }: Sign): void {
  for (let at = text.indexOf(piece); at >= 0; at = text.indexOf(piece, at + 1)) {
    const start = startOf(text, at);
    if (start < 0) continue;
    MARKER.lastIndex = start;
    const match = MARKER.exec(text);
    const end = MARKER.lastIndex;
    if (!match || end <= at) continue;
    markers.push({ role: ROLES[match.indexOf(match[0], 1) - 1], start, end });
    at = end - 1;
  }
}

function findMarkers(text: string): Marker[] {
  const markers: Marker[] = [];
  if (text.length < SHORT_TEXT && !ANY_SIGN.test(text)) return markers;
  const bare = BARE_ANALYSIS.exec(text);
  if (bare) markers.push({ role: 'opensThinking', start: 0, end: bare[0].length });
  for (const sign of SIGNS) addMarkers(markers, text, sign);
  // This is much the slowest sign to look for, and thinking that has its own closing marker cannot also have it.
  if (!markers.some(({ role }) => role === 'closesThinking')) addMarkers(markers, text, BARE_FINAL);
  return markers.sort((a, b) => a.start - b.start);
}

/** Whether the text speaks of the marker, as in "put it in <think> tags", or means HTML's `<s>struck out</s>`. */
function isMention(text: string, { role, start, end }: Marker): boolean {
  // Most markers end a line, where only `</s>` can be a mention.
  if (end === text.length || (text[end] === '\n' && !text.startsWith('</s>', start))) return false;
  const [before, after] = [text.slice(Math.max(0, start - 200), start), text.slice(end, end + 40)];
  if (/[`"']$/.test(before) && after[0] === before.at(-1)) return true;
  if (text.startsWith('</s>', start)) return after.trim() !== '' && before.includes('<s>');
  if (/^ (?:tags?|tokens?|blocks?)\b/.test(after)) return true;
  return role === 'opensThinking' && /[a-z] $/.test(before) && /^(?: and |\.\.\.| ?<\/)/.test(after);
}

/**
 * Separates a model's thinking from its reply, and drops control tokens and whatever follows the end of the turn.
 * A chat template may have supplied the opening marker, so all text before the last closing marker is thinking.
 *
 * @param text - A completion as the model wrote it.
 */
export function splitThinking(text: string): SplitCompletion {
  const markers = findMarkers(text);
  if (markers.length === 0) return { reply: text };
  let thinking: string | undefined;
  let current = '';
  let from = 0;
  let isThinking = false;
  for (const marker of markers) {
    if (isMention(text, marker)) continue;
    const { role, start, end } = marker;
    current += text.slice(from, start);
    from = end;
    if (role === 'endsTurn' && (thinking !== undefined || /\S/.test(current))) {
      from = text.length;
      break;
    }
    if (role === 'opensThinking' || role === 'closesThinking') {
      thinking = paragraphs(thinking, current.trim());
      current = '';
      isThinking = role === 'opensThinking';
    }
  }
  // Every marker was a mention.
  if (from === 0) return { reply: text };
  const last = (current + text.slice(from)).trim();
  if (thinking === undefined) return { reply: last };
  if (isThinking) return { thinking: paragraphs(thinking, last), reply: '', unfinished: true };
  return { thinking, reply: last };
}
