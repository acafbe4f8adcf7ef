import type { Place, SolvedQuestion } from '@reasonlab/core';
import type { AnswerTally } from '@reasonlab/report/internal';

/** A study's results, ready to show. */
export interface StudyView {
  readonly heading: string;
  readonly start: string;
  readonly findings: readonly string[];
  readonly warnings: readonly string[];
  readonly columns: readonly { readonly title: string; readonly numeric: boolean }[];
  readonly rows: readonly (readonly { readonly text: string; readonly interval?: string }[])[];
  readonly tableNote: string;
  /** What `reasonlab run --json` prints. */
  readonly json: string;
}

export interface Chart {
  readonly name: string;
  readonly title: string;
  /** A data URL: an SVG in an `img` runs no script and loads nothing. */
  readonly url: string;
}

/** What each kind of job takes: an experiment's text for `study` and `tree`, and results JSON for the others. */
export interface Inputs {
  readonly study: string;
  readonly tree: string;
  readonly report: string;
  /** `width` is in pixels. */
  readonly charts: { readonly json: string; readonly width: number; readonly theme: 'light' | 'dark' };
}

/** What each kind of job gives. */
export interface Outputs {
  readonly study: StudyView;
  readonly tree: SolvedQuestion & { readonly tally: AnswerTally };
  readonly report: string;
  readonly charts: readonly Chart[];
}

export type JobKind = keyof Outputs;

export interface Job<Kind extends JobKind = JobKind> {
  readonly kind: Kind;
  readonly input: Inputs[Kind];
}

/** A built-in rule, and what it needs from its stage. */
export interface RuleChoice {
  readonly name: string;
  readonly description: string;
  /** The names of its options. */
  readonly options: readonly string[];
  readonly onPolicy: boolean;
  /** The fewest attempts at a problem that it can learn from. */
  readonly samples: number;
  readonly teacher: boolean;
}

/** What the controls need to know of the packages, which only the worker loads. */
export interface Catalogue {
  readonly rules: readonly RuleChoice[];
  readonly student: { readonly skill: readonly number[]; readonly horizon: number };
}

export interface Failure extends Omit<Place, 'file'> {
  readonly reason: string;
}

export interface Progress {
  readonly done: number;
  readonly total: number;
}

export type Reply<Output> =
  | { readonly type: 'ready'; readonly catalogue: Catalogue }
  | { readonly type: 'progress'; readonly progress: Progress }
  | { readonly type: 'done'; readonly output: Output }
  | { readonly type: 'failed'; readonly failure: Failure };
