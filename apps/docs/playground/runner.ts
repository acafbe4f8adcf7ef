import { onScopeDispose, shallowReactive } from 'vue';
import type { Catalogue, Failure, Inputs, Job, JobKind, Outputs, Progress, Reply } from './protocol.js';

/** How long a newer job waits for the running one. A fresh worker is slow at first, so a short wait is cheaper. */
const PATIENCE_MS = 500;

export interface RunState<Output> {
  status: 'idle' | 'running' | 'done' | 'failed' | 'cancelled';
  /** The last good output, which stays through later failures. */
  output?: Output;
  failure?: Failure;
  progress?: Progress;
  catalogue?: Catalogue;
}

export interface Runner<Kind extends JobKind> {
  readonly state: Readonly<RunState<Outputs[Kind]>>;
  /** Runs `input` next, in place of any job that is still waiting. */
  run(input: Inputs[Kind]): void;
  cancel(): void;
}

/**
 * Runs jobs of one kind in a worker, which lives as long as the caller's state. One job runs and at most
 * one waits, so outputs arrive in order and a dragged slider builds no queue.
 */
export function useRunner<Kind extends JobKind>(kind: Kind): Runner<Kind> {
  const state = shallowReactive<RunState<Outputs[Kind]>>({ status: 'idle' });
  let worker: Worker | undefined;
  let ready = false;
  let busy = false;
  let waiting: Inputs[Kind] | undefined;
  let patience: ReturnType<typeof setTimeout> | undefined;

  function release(): void {
    clearTimeout(patience);
    patience = undefined;
    busy = false;
    state.progress = undefined;
  }

  function stopWorker(): void {
    worker?.terminate();
    worker = undefined;
    ready = false;
    release();
  }

  function startWorker(): Worker {
    const started = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    started.onmessage = ({ data }) => started === worker && receive(data);
    started.onerror = ({ message }) => {
      if (started !== worker) return;
      stopWorker();
      state.failure = { reason: `the worker stopped: ${message ?? 'it could not be loaded'}` };
      state.status = 'failed';
    };
    return started;
  }

  function advance(): void {
    if (waiting === undefined) return;
    worker ??= startWorker();
    if (busy) {
      patience ??= setTimeout(() => {
        stopWorker();
        advance();
      }, PATIENCE_MS);
    } else if (ready) {
      worker.postMessage({ kind, input: waiting } satisfies Job);
      waiting = undefined;
      busy = true;
    }
  }

  function receive(reply: Reply<Outputs[Kind]>): void {
    if (reply.type === 'progress') state.progress = reply.progress;
    else if (reply.type === 'ready') {
      ready = true;
      state.catalogue ??= reply.catalogue;
    } else {
      release();
      if (reply.type === 'done') state.output = reply.output;
      if (waiting === undefined) {
        state.failure = reply.type === 'failed' ? reply.failure : undefined;
        state.status = reply.type;
      }
    }
    advance();
  }

  onScopeDispose(stopWorker);
  return {
    state,
    run(input) {
      waiting = input;
      state.status = 'running';
      advance();
    },
    cancel() {
      waiting = undefined;
      stopWorker();
      worker = startWorker();
      state.failure = undefined;
      state.status = 'cancelled';
    },
  };
}
