import type { Metrics } from '@reasonlab/core';
import { shallowReactive } from 'vue';
import type { LiveCatalogue, News, Order, Outcome, Samples } from './live-protocol.js';
import { type LiveSettings, liveExperiment, nameOf, type RunEntry } from './live-settings.js';

const NOT_LOADED = 'The training code stopped or could not be downloaded.';

/** One network in training, as the page knows it. */
export interface LiveRun {
  readonly name: string;
  readonly settings: LiveSettings;
  /** Which colour and dashes its lines have. */
  readonly look: number;
  status: 'loading' | 'training' | 'paused' | 'testing' | 'done' | 'failed';
  /** What the user last asked for. The status follows at the end of the round. */
  wantsPause: boolean;
  wantsStop: boolean;
  /** The round after which it was stopped, or at which a link stops it. */
  stoppedAt?: number;
  /** What was measured in each round, from round 0. */
  rounds: readonly Metrics[];
  samples?: Samples;
  outcome?: Outcome;
  failure?: string;
  pause(paused: boolean): void;
  /** Ends training with the present round. What it has learnt is then tested. */
  stop(): void;
  ask(draw: number): void;
  dispose(): void;
}

function spawn(hear: (news: News) => void): Worker {
  const worker = new Worker(new URL('./live-worker.ts', import.meta.url), { type: 'module' });
  worker.onmessage = ({ data }: MessageEvent<News>) => hear(data);
  worker.onerror = () => hear({ type: 'failed', reason: NOT_LOADED });
  return worker;
}

/** Asks a worker for the parts, so that the page itself loads none of the packages. */
export function loadCatalogue(): Promise<LiveCatalogue> {
  return new Promise((resolve, reject) => {
    const worker = spawn((news) => {
      worker.terminate();
      if (news.type === 'ready') resolve(news.catalogue);
      else reject(new Error(NOT_LOADED));
    });
  });
}

/** Starts training in a worker of its own, which lives on to answer further problems. */
export function startRun({ settings, look, stoppedAt }: RunEntry, draw: number): LiveRun {
  const worker = spawn((news) => {
    if (news.type === 'rounds') run.rounds = [...run.rounds.slice(0, news.from), ...news.rounds];
    else if (news.type === 'samples') run.samples = news.samples;
    else if (news.type === 'stopped') run.stoppedAt = news.round;
    else if (news.type === 'status') run.status = news.status;
    else if (news.type === 'done') [run.status, run.outcome] = ['done', news.outcome];
    else if (news.type === 'failed') [run.status, run.failure] = ['failed', news.reason];
  });
  const order = (message: Order): void => worker.postMessage(message);
  const run: LiveRun = shallowReactive({
    name: nameOf(settings),
    settings,
    look,
    status: 'loading',
    wantsPause: false,
    wantsStop: false,
    stoppedAt,
    rounds: [],
    pause(paused) {
      run.wantsPause = paused;
      order({ type: 'pause', paused });
    },
    stop() {
      run.wantsStop = true;
      order({ type: 'stop', after: 0 });
      run.pause(false);
    },
    ask: (next) => order({ type: 'ask', draw: next }),
    dispose: () => worker.terminate(),
  });
  run.ask(draw);
  if (stoppedAt !== undefined) order({ type: 'stop', after: stoppedAt });
  order({ type: 'start', text: liveExperiment(settings) });
  return run;
}
