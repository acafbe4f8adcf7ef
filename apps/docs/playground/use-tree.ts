import type { SolvedQuestion } from '@reasonlab/core';
import { computed, reactive, watch } from 'vue';
import type { PageState } from './link.js';
import { type Runner, useRunner } from './runner.js';
import { range } from './sliders.js';
import { treeExperiment } from './tree-settings.js';
import { type TreeRow, treeAt } from './tree-steps.js';

export interface Tree {
  readonly runner: Runner<'tree'>;
  readonly experiment: string;
  /** 0 is the bare question, then come the rollouts, and last the choice of an answer. */
  readonly steps: readonly number[];
  readonly step: number;
  readonly last: number;
  readonly rows: readonly TreeRow[];
  readonly caption: string;
  go(step: number): void;
}

function describeStep({ tree, answer, gold, correct }: SolvedQuestion, step: number): string {
  if (step === 0) return 'Before the first rollout, the tree is only the question.';
  if (step > tree.rollouts.length) {
    if (answer === null) return `The search found no answer. The right one is ${gold}.`;
    return `The search chooses ${answer}, which is ${correct ? 'right' : `wrong: the answer is ${gold}`}.`;
  }
  const { node, reward } = tree.rollouts[step - 1];
  const reached = tree.nodes[node].answer;
  const end = reached === undefined ? 'no answer' : `the answer ${reached}`;
  return `Rollout ${step} of ${tree.rollouts.length} reaches ${end}, with reward ${reward.toFixed(2)}.`;
}

/** Scrolls the list, and not the page, so that the end of the highlighted path is in view. */
export function revealPath(list: HTMLElement | null): void {
  const end = [...(list?.querySelectorAll<HTMLElement>('[aria-current]') ?? [])].at(-1);
  if (list && end) list.scrollTop = end.offsetTop + end.offsetHeight - list.clientHeight * 0.9;
}

/** The tree view: one search, and a position among its rollouts. */
export function useTree(page: PageState): Tree {
  const runner = useRunner('tree');
  const experiment = computed(() => treeExperiment(page.tree));
  const solved = computed(() => runner.state.output);
  const last = computed(() => (solved.value?.tree.rollouts.length ?? 0) + 1);
  const step = computed(() => Math.min(page.rollout, last.value));
  watch(experiment, runner.run, { immediate: true });
  return reactive({
    runner: computed(() => runner),
    experiment,
    steps: computed(() => range(0, last.value)),
    step,
    last,
    rows: computed(() => (solved.value ? treeAt(solved.value.tree, step.value) : [])),
    caption: computed(() => (solved.value ? describeStep(solved.value, step.value) : '')),
    go(to: number): void {
      page.rollout = Math.max(0, Math.min(to, last.value));
    },
  });
}
