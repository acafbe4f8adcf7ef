import { computed, reactive, ref, shallowRef } from 'vue';
import type { PageState } from './link.js';
import { STUDIES } from './studies.js';

/** A state of the editor. */
export type Version = Pick<PageState, 'study' | 'text'>;

export interface Versions {
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  /** Puts a version in the editor. Quick changes with the same `gesture`, such as keystrokes, are undone as one. */
  change(version: Version, gesture?: string): void;
  undo(): void;
  redo(): void;
  /** The text that a study last had. */
  latestOf(study: string): string;
}

const STORAGE_KEY = 'reasonlab-playground-versions';
const MOST_VERSIONS = 300;
const PAUSE_MS = 1000;

const isVersion = (value: Partial<Version> | null): value is Version =>
  typeof value?.text === 'string' && STUDIES.has(value.study ?? '');

/** What this tab held before it was reloaded or left. Storage may be absent, forbidden or full. */
function restore(): Version[] {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '[]').filter(isVersion);
  } catch {
    return [];
  }
}

function store(versions: readonly Version[]): void {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(versions));
  } catch {
    // Undo still works for as long as the page is open.
  }
}

/** Every text that the editor has held, of which it starts with the last. A change after an undo is appended, so what was undone is kept too. */
export function useVersions(page: PageState): Versions {
  const all = shallowRef(restore());
  const at = ref(all.value.length - 1);
  let last: { gesture?: string; time: number } = { time: 0 };

  function go(index: number): void {
    if (!all.value[index]) return;
    at.value = index;
    last = { time: 0 };
    Object.assign(page, all.value[index]);
  }

  function change({ study, text }: Version, gesture?: string): void {
    const current: Version | undefined = all.value[at.value];
    if (current?.study === study && current.text === text) return;
    // A keystroke that removes a selection starts a version, so that the selection can come back.
    const removesMuch = current !== undefined && current.text.length - text.length > 8;
    const goesOn = gesture !== undefined && gesture === last.gesture && Date.now() - last.time < PAUSE_MS;
    const kept = goesOn && !removesMuch ? all.value.slice(0, -1) : [...all.value];
    if (at.value < all.value.length - 1) kept.push(current);
    all.value = [...kept, { study, text }].slice(-MOST_VERSIONS);
    go(all.value.length - 1);
    last = { gesture, time: Date.now() };
    store(all.value);
  }

  go(at.value);
  return reactive({
    canUndo: computed(() => at.value > 0),
    canRedo: computed(() => at.value < all.value.length - 1),
    change,
    undo: () => go(at.value - 1),
    redo: () => go(at.value + 1),
    latestOf: (study: string) =>
      all.value.findLast((version) => version.study === study)?.text ?? STUDIES.get(study) ?? '',
  });
}
