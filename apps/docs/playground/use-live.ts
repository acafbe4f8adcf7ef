import { computed, reactive, ref, shallowRef, watch, watchEffect } from 'vue';
import { lasting } from './lasting.js';
import type { PageState } from './link.js';
import type { LiveCatalogue } from './live-protocol.js';
import { type LiveRun, loadCatalogue, startRun } from './live-run.js';
import {
  freeLook,
  hasRun,
  keyOf,
  LIVE_MENUS,
  type LiveSettings,
  MOST_RUNS,
  type RunEntry,
  usualNext,
} from './live-settings.js';

export interface Live {
  readonly catalogue: LiveCatalogue | undefined;
  readonly notice: string;
  readonly runs: readonly LiveRun[];
  /** The run whose attempts and experiment file are shown. */
  readonly shown: LiveRun | undefined;
  /** Why the settings in the controls cannot be started, if they cannot. */
  readonly obstacle: string;
  /** Fetches the catalogue, again if that has failed. */
  load(): void;
  start(): void;
  retry(run: LiveRun): void;
  show(run: LiveRun): void;
  remove(run: LiveRun): void;
  otherProblems(): void;
}

/** The first part that the settings name and the catalogue lacks, as in `rule “ppo”`. */
function unknownPart(settings: LiveSettings, catalogue: LiveCatalogue): string | undefined {
  const menu = LIVE_MENUS.find(({ name }) => !catalogue[name].some((part) => part.name === settings[name]));
  return menu && `${menu.name} “${settings[menu.name].slice(0, 40)}”`;
}

const isRunOf = (entry: RunEntry, run: LiveRun): boolean =>
  keyOf(entry.settings) === keyOf(run.settings) &&
  entry.look === run.look &&
  entry.stoppedAt === run.stoppedAt;

/** Keeps one run going for each that the page's state lists, whether a click or a link put it there. */
export const useLive = lasting((page: PageState): Live => {
  const catalogue = shallowRef<LiveCatalogue>();
  const runs = shallowRef<readonly LiveRun[]>([]);
  const notice = ref('');
  let draw = 0;

  function load(): void {
    notice.value = '';
    loadCatalogue().then(
      (found) => (catalogue.value = found),
      (error: Error) => (notice.value = error.message),
    );
  }

  function dropUnknownParts(known: LiveCatalogue): void {
    const { live } = page;
    const named = [...live.runs.map(({ settings }) => settings), live.next];
    const unknown = named.map((settings) => unknownPart(settings, known)).find(Boolean);
    if (!unknown) return;
    notice.value = `The link names the ${unknown}, which this view does not have. Such settings were left out.`;
    live.runs = live.runs.filter(({ settings }) => !unknownPart(settings, known));
    if (unknownPart(live.next, known)) live.next = usualNext(live.runs);
  }

  /** @param discarded - A run to start afresh. */
  function follow(discarded?: LiveRun): void {
    if (!catalogue.value) return;
    dropUnknownParts(catalogue.value);
    const old = runs.value;
    runs.value = page.live.runs.map(
      (entry) => old.find((run) => run !== discarded && isRunOf(entry, run)) ?? startRun(entry, draw),
    );
    for (const run of old) if (!runs.value.includes(run)) run.dispose();
  }

  const obstacle = computed(() => {
    const { runs: started, next } = page.live;
    if (hasRun(started, next)) return 'Change a setting to compare another run.';
    return started.length < MOST_RUNS ? '' : `The charts hold ${MOST_RUNS} runs. Remove one first.`;
  });

  load();
  watch([() => page.live, () => page.live.runs, catalogue], ([live], [earlier]) => {
    // Another link has been opened, and the notice was about the last.
    if (live !== earlier && catalogue.value) notice.value = '';
    follow();
  });
  // A link to a stopped run stops at the same round.
  watchEffect(
    () => {
      for (const { look, stoppedAt } of runs.value) {
        const entry = page.live.runs.find((one) => one.look === look);
        if (entry) entry.stoppedAt = stoppedAt;
      }
    },
    { flush: 'post' },
  );

  return reactive({
    catalogue,
    notice,
    runs,
    shown: computed(() => runs.value.find(({ look }) => look === page.live.shown) ?? runs.value.at(-1)),
    obstacle,
    load,
    start(): void {
      if (obstacle.value) return;
      const { live } = page;
      notice.value = '';
      live.shown = freeLook(live.runs);
      live.runs = [...live.runs, { settings: { ...live.next }, look: live.shown }];
    },
    retry: follow,
    show({ look }: LiveRun): void {
      page.live.shown = look;
    },
    remove({ look }: LiveRun): void {
      page.live.runs = page.live.runs.filter((entry) => entry.look !== look);
    },
    otherProblems(): void {
      draw++;
      for (const run of runs.value) run.ask(draw);
    },
  });
});
