import { type LiveState, readLive, writeLive } from './live-settings.js';
import { DEFAULT_STUDY, STUDIES } from './studies.js';
import { DEFAULT_TREE, PRESETS, TREE_SLIDERS, type TreeSettings } from './tree-settings.js';

const VIEWS = ['study', 'live', 'tree'] as const;

/** Everything that a link carries. */
export interface PageState {
  view: (typeof VIEWS)[number];
  study: string;
  text: string;
  tree: TreeSettings;
  /** How many rollouts of the tree to show. */
  rollout: number;
  live: LiveState;
}

/** The most encoded text in a link: 12,000 bytes of YAML. */
const MAX_ENCODED = 16_000;

function encode(text: string): string {
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  return btoa(bytes.join('')).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function decode(encoded: string): string | undefined {
  try {
    const bytes = atob(encoded.replaceAll('-', '+').replaceAll('_', '/'));
    return new TextDecoder('utf-8', { fatal: true }).decode(Uint8Array.from(bytes, (c) => c.charCodeAt(0)));
  } catch {
    return undefined;
  }
}

const TREE_KEYS = ['rollout', ...Object.keys(DEFAULT_TREE)];

/** The keys of a hash that describe each part of the state. */
const KEYS: Readonly<Record<keyof PageState, readonly string[]>> = {
  view: ['size', 'view', 'study', 'yaml', 'run', 'next', ...TREE_KEYS],
  study: ['size', 'study', 'yaml'],
  text: ['size', 'study', 'yaml'],
  tree: ['size', ...TREE_KEYS],
  rollout: ['size', ...TREE_KEYS],
  live: ['run', 'next'],
};

/** The parts of a state that its hash describes. An anchor, such as that of "Skip to content", describes none. */
export function describedBy(hash: string, state: PageState): Partial<PageState> {
  const given = new URLSearchParams(hash.replace(/^#/, ''));
  const isDescribed = (part: string): boolean => KEYS[part as keyof PageState].some((key) => given.has(key));
  return Object.fromEntries(Object.entries(state).filter(([part]) => isDescribed(part)));
}

/** A link starts with the size of the rest of it, since what is left of a cut one can still be a valid experiment. */
function isCutShort(hash: string): boolean {
  const [, size, rest] = /^#?size=?(\d*)&?(.*)$/s.exec(hash) ?? [];
  return size !== undefined && (rest === '' || rest.length < Number(size));
}

/** The state in a URL's hash. What cannot be used gives way to a default, and `notice` says so. */
export function readHash(hash: string): { state: PageState; notice: string } {
  const given = new URLSearchParams(hash.replace(/^#/, ''));
  const notices: string[] = [];
  const cut = isCutShort(hash);
  if (cut)
    notices.push('This link was cut short, so what you see is not what was shared. Ask for the whole link.');
  const named = given.get('study') ?? DEFAULT_STUDY;
  const study = STUDIES.has(named) ? named : DEFAULT_STUDY;
  if (study !== named && !cut)
    notices.push(`There is no study “${named.slice(0, 40)}”, so this is the ${study}.`);

  const encoded = cut ? null : given.get('yaml');
  const tooLong = encoded !== null && encoded.length > MAX_ENCODED;
  const text = encoded === null || tooLong ? undefined : decode(encoded);
  if (encoded !== null && text === undefined) {
    notices.push(`The link's YAML is ${tooLong ? 'too long' : 'damaged'}, so this is the unedited study.`);
  }
  if (text !== undefined && !given.has('size') && !text.endsWith('\n'))
    notices.push("The link's YAML stops in the middle of a line, so the link may have been cut short.");

  const tree = { ...DEFAULT_TREE };
  tree.preset = PRESETS.find((preset) => preset === given.get('preset')) ?? tree.preset;
  for (const { name, stops } of TREE_SLIDERS) {
    tree[name] = stops.find((stop) => String(stop) === given.get(name)) ?? tree[name];
  }
  const rollout = /^\d{1,4}$/.test(given.get('rollout') ?? '') ? Number(given.get('rollout')) : 1;
  const view = VIEWS.find((name) => name === given.get('view')) ?? 'study';
  const live = readLive(cut ? new URLSearchParams() : given, notices);
  return {
    state: { view, study, text: text ?? STUDIES.get(study) ?? '', tree, rollout, live },
    notice: notices.join(' '),
  };
}

/** The hash for a state. It is not `complete` when the edited text is too long to carry. */
export function writeHash({ view, study, text, tree, rollout, live }: PageState): {
  hash: string;
  complete: boolean;
} {
  const hash = new URLSearchParams({ study });
  if (view !== 'study') hash.set('view', view);
  for (const [name, value] of Object.entries(tree)) {
    if (value !== DEFAULT_TREE[name as keyof TreeSettings]) hash.set(name, String(value));
  }
  if (rollout !== 1) hash.set('rollout', String(rollout));
  writeLive(live, hash);
  const encoded = encode(text);
  const complete = encoded.length <= MAX_ENCODED;
  if (complete && text !== STUDIES.get(study)) hash.set('yaml', encoded);
  const rest = String(hash);
  return { hash: rest.includes('&') ? `#size=${rest.length}&${rest}` : `#${rest}`, complete };
}
