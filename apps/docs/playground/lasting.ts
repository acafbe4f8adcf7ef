import { effectScope } from 'vue';

/** Makes a composable's state once, and keeps it and its watchers alive while the reader is on other pages of the site. */
export function lasting<Inputs extends unknown[], State>(
  create: (...inputs: Inputs) => State,
): (...inputs: Inputs) => State {
  let state: State | undefined;
  return (...inputs) => {
    state ??= effectScope(true).run(() => create(...inputs));
    return state as State;
  };
}
