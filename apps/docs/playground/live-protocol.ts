// The messages between the live view and its workers. A worker trains one network.
import type { AnswerExample, Metrics } from '@reasonlab/core';
import type { ShownGroup } from '@reasonlab/experiment/internal';

/** The parts that the live view offers, by kind. */
export type LiveCatalogue = Readonly<
  Record<'task' | 'rule' | 'reward', readonly { readonly name: string; readonly description?: string }[]>
>;

export type Order =
  | { readonly type: 'start'; readonly text: string }
  | { readonly type: 'pause'; readonly paused: boolean }
  /** Ends training with round `after`, or with the present one if that is later, and tests the network as it then is. */
  | { readonly type: 'stop'; readonly after: number }
  /** `draw` numbers the test problems to show, so that every run can show the same. */
  | { readonly type: 'ask'; readonly draw: number };

/** What the network wrote at one moment of its training. */
export interface Samples {
  readonly round: number;
  readonly group?: ShownGroup;
  readonly answers: readonly AnswerExample[];
}

/** How a run ended. */
export interface Outcome {
  /** Before and after training. */
  readonly accuracy: readonly [number, number];
  readonly greedyAccuracy: readonly [number, number];
  readonly testProblems?: number;
  readonly warnings: readonly string[];
  /** What `reasonlab run --json` prints. */
  readonly json: string;
}

export type News =
  | { readonly type: 'ready'; readonly catalogue: LiveCatalogue }
  /** What was measured in round `from` and those after it. Round 0 is the start. */
  | { readonly type: 'rounds'; readonly from: number; readonly rounds: readonly Metrics[] }
  | { readonly type: 'samples'; readonly samples: Samples }
  | { readonly type: 'status'; readonly status: 'training' | 'paused' | 'testing' }
  | { readonly type: 'stopped'; readonly round: number }
  | { readonly type: 'done'; readonly outcome: Outcome }
  | { readonly type: 'failed'; readonly reason: string };
