import type { FieldPath } from '@reasonlab/core';
import { overlaps } from '@reasonlab/core/internal';
import { computed, reactive, shallowRef, watch } from 'vue';
import { overriddenPaths, readYaml, setField } from './edit-yaml.js';
import { keepComments } from './keep-typed.js';
import { lasting } from './lasting.js';
import type { PageState } from './link.js';
import type { Failure } from './protocol.js';
import { type Runner, useRunner } from './runner.js';
import { save } from './save-file.js';
import { type Slider, slidersFor } from './sliders.js';
import { STUDIES } from './studies.js';
import { type RuleMenu, ruleMenus, type Swap, swapRule } from './swap-rule.js';
import type { Versions } from './use-versions.js';

export interface Study {
  readonly runner: Runner<'study'>;
  readonly sliders: readonly Slider[];
  readonly menus: readonly RuleMenu[];
  /** While the text does not parse, the controls keep their last values and cannot be used. */
  readonly locked: boolean;
  readonly edited: boolean;
  /** Empty when nothing is wrong. */
  readonly error: string;
  readonly reportError: string;
  /** A value that is not valid, and that the run passed over because it is overridden. */
  readonly badValue?: { readonly text: string; readonly line: number };
  /** Names the values in the text that no result uses. */
  readonly overridden: string;
  /** Says what a change of rule has set aside. */
  readonly swapNote: string;
  errorAt(path: FieldPath): string | undefined;
  /** Opens a study as it was last left. */
  open(study: string): void;
  reset(): void;
  type(text: string): void;
  slide(slider: Slider, stop: number): void;
  chooseRule(menu: RuleMenu, name: string): void;
  download(what: 'yaml' | 'json' | 'report'): void;
}

function describeFailure({ line, field, reason }: Failure): string {
  return [line && `Line ${line}`, field?.join('.'), reason].filter(Boolean).join(': ');
}

function findBadValue(warnings: readonly string[]): Study['badValue'] {
  for (const text of warnings) {
    const line = /^Line (\d+): .* is overridden/.exec(text)?.[1];
    if (line) return { text, line: Number(line) };
  }
  return undefined;
}

function describeOverridden(experiment: unknown): string {
  const paths = overriddenPaths(experiment);
  return paths.length > 0
    ? `Overridden in every result, so editing it changes nothing: ${paths.join(', ')}.`
    : '';
}

function describeSwap(swap: Swap | undefined): string {
  if (!swap || swap.setAside.length === 0) return '';
  return `Set aside, because they were written for ${swap.rules}: ${swap.setAside.join(', ')}. Choose that again to get them back.`;
}

/** The study view. Every control edits `page.text`, and every change of that text runs it. */
export const useStudy = lasting((page: PageState, versions: Versions): Study => {
  const runner = useRunner('study');
  const reporter = useRunner('report');
  const { state } = runner;
  const parsed = computed(() => readYaml(page.text));
  const experiment = shallowRef(parsed.value);
  const original = computed(() => STUDIES.get(page.study) ?? '');
  const rules = computed(() => state.catalogue?.rules ?? []);
  const swap = shallowRef<Swap>();
  let written = page.text;

  function edit(text: string, gesture?: string): void {
    written = text;
    versions.change({ study: page.study, text }, gesture);
  }

  watch(
    () => page.text,
    (text) => {
      // After an undo, a link or another study, the text no longer comes from the one that was swapped.
      if (text !== written) swap.value = undefined;
      runner.run(text);
    },
    { immediate: true },
  );
  watch(parsed, (data) => {
    experiment.value = data ?? experiment.value;
  });
  watch(
    () => reporter.state.status,
    (status) => status === 'done' && save('report.html', 'text/html', reporter.state.output ?? ''),
  );

  return reactive({
    runner: computed(() => runner),
    sliders: computed(() => slidersFor(experiment.value, state.catalogue)),
    menus: computed(() => (state.catalogue ? ruleMenus(experiment.value) : [])),
    locked: computed(() => parsed.value === undefined),
    edited: computed(() => page.text !== original.value),
    error: computed(() => (state.failure ? describeFailure(state.failure) : '')),
    reportError: computed(() => reporter.state.failure?.reason ?? ''),
    badValue: computed(() =>
      state.status === 'done' ? findBadValue(state.output?.warnings ?? []) : undefined,
    ),
    overridden: computed(() => describeOverridden(parsed.value)),
    swapNote: computed(() => describeSwap(swap.value)),
    errorAt(path: FieldPath): string | undefined {
      const { field = [], reason } = state.failure ?? {};
      return field.length >= path.length && overlaps(path, field) ? reason : undefined;
    },
    open(study: string): void {
      versions.change({ study, text: versions.latestOf(study) });
    },
    reset: () => versions.change({ study: page.study, text: original.value }),
    type: (text: string) => edit(text, 'typing'),
    slide(slider: Slider, stop: number): void {
      edit(keepComments(page.text, setField(page.text, slider.path, slider.written(stop))), slider.label);
    },
    chooseRule({ stage }: RuleMenu, name: string): void {
      const rule = rules.value.find((choice) => choice.name === name);
      if (!rule) return;
      const swapped = swapRule(page.text, stage, rule, {
        rules: rules.value,
        study: original.value,
        earlier: swap.value,
      });
      swap.value = swapped.swap;
      edit(swapped.text);
    },
    download(what: 'yaml' | 'json' | 'report'): void {
      const json = state.output?.json ?? '';
      if (what === 'yaml') save(`${page.study}.yaml`, 'application/yaml', page.text);
      else if (what === 'json') save('results.json', 'application/json', json);
      else reporter.run(json);
    },
  });
});
