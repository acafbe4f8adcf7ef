/** What the user chooses for one run of the live view. */
export interface LiveSettings {
  task: string;
  rule: string;
  reward: string;
  /** Taken off the reward for each token. */
  penalty: number;
  /** Multiplies the rule's usual learning rate. */
  rateFactor: number;
  rounds: number;
  seed: number;
}

/** A run that has been started, as a link holds it. */
export interface RunEntry {
  readonly settings: LiveSettings;
  /** Which colour and dashes its lines have. */
  readonly look: number;
  /** The round after which the user stopped it. */
  stoppedAt?: number;
}

/** The live view's part of a link. */
export interface LiveState {
  /** What the controls show. */
  next: LiveSettings;
  runs: RunEntry[];
  /** The look of the selected run. With none, the last run is selected. */
  shown?: number;
}

/** Each run has a colour, and a worker with a network in it. */
export const MOST_RUNS = 5;

const DEFAULT_LIVE: Readonly<LiveSettings> = {
  task: 'chains',
  rule: 'grpo',
  reward: 'correct',
  penalty: 0,
  rateFactor: 1,
  rounds: 200,
  seed: 0,
};

export const LIVE_MENUS = [
  { name: 'task', label: 'Task' },
  { name: 'rule', label: 'Rule' },
  { name: 'reward', label: 'Reward' },
] as const;

export const LIVE_SLIDERS = [
  { name: 'penalty', label: 'Penalty per token', stops: [0, 0.005, 0.01, 0.02, 0.05, 0.1] },
  { name: 'rateFactor', label: 'Learning rate factor', stops: [0.1, 0.3, 1, 3, 10, 30] },
  { name: 'rounds', label: 'Rounds', stops: [10, 20, 50, 100, 200, 500] },
  { name: 'seed', label: 'Seed', stops: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] },
] as const;

/** Settings as one word, such as `chains_grpo_correct_0_1_200_0`. Equal keys give equal runs. */
export const keyOf = (settings: LiveSettings): string =>
  [...LIVE_MENUS, ...LIVE_SLIDERS].map(({ name }) => settings[name]).join('_');

const KEY_WORDS = LIVE_MENUS.length + LIVE_SLIDERS.length;

/** Nothing for a damaged key. Only a worker knows the parts, so their names are checked later. */
function fromKey(words: readonly string[]): LiveSettings | undefined {
  if (words.length !== KEY_WORDS) return undefined;
  const settings = { ...DEFAULT_LIVE };
  for (const [index, { name }] of LIVE_MENUS.entries()) settings[name] = words[index];
  for (const [index, { name, stops }] of LIVE_SLIDERS.entries()) {
    const stop = stops.find((one) => String(one) === words[LIVE_MENUS.length + index]);
    if (stop === undefined) return undefined;
    settings[name] = stop;
  }
  return settings;
}

/** A run in a link is its key, and then perhaps its look and the round at which it was stopped. */
function readRun(written: string): (Partial<RunEntry> & Pick<RunEntry, 'settings'>) | undefined {
  const words = written.split('_');
  const [settings, rest] = [fromKey(words.slice(0, KEY_WORDS)), words.slice(KEY_WORDS)];
  if (!settings || rest.length > 2 || !rest.every((word) => /^\d+$/.test(word))) return undefined;
  const [look, stoppedAt] = rest.map(Number);
  return { settings, look, stoppedAt };
}

/** A look that none of the runs has: the one that is wanted, or else the first. */
export function freeLook(runs: readonly RunEntry[], wanted?: number): number {
  const free = [...Array(MOST_RUNS).keys()].filter((look) => !runs.some((run) => run.look === look));
  return free.find((look) => look === wanted) ?? free[0];
}

export const hasRun = (runs: readonly RunEntry[], settings: LiveSettings): boolean =>
  runs.some((run) => keyOf(run.settings) === keyOf(settings));

/** What the controls show when a link does not say. */
export const usualNext = (runs: readonly RunEntry[]): LiveSettings => ({
  ...(runs.at(-1)?.settings ?? DEFAULT_LIVE),
});

/** @param notices - Is told what could not be used. */
export function readLive(given: URLSearchParams, notices: string[]): LiveState {
  const found = given.getAll('run').map(readRun);
  const whole = found.filter((run) => run !== undefined);
  const runs: RunEntry[] = [];
  for (const run of whole.slice(0, MOST_RUNS))
    if (!hasRun(runs, run.settings)) runs.push({ ...run, look: freeLook(runs, run.look) });
  const next = fromKey((given.get('next') ?? keyOf(usualNext(runs))).split('_'));
  if (whole.length < found.length || !next)
    notices.push("Some of the link's training settings are damaged, and were left out.");
  if (whole.length > MOST_RUNS) notices.push(`Only the link's first ${MOST_RUNS} runs are shown.`);
  const shown = runs.find(({ look }) => String(look) === given.get('shown'))?.look;
  return { runs, next: next ?? usualNext(runs), shown };
}

export function writeLive({ runs, next, shown }: LiveState, hash: URLSearchParams): void {
  for (const { settings, look, stoppedAt } of runs)
    hash.append('run', [keyOf(settings), look, stoppedAt].filter((word) => word !== undefined).join('_'));
  if (runs.slice(0, -1).some(({ look }) => look === shown)) hash.set('shown', String(shown));
  if (keyOf(next) !== keyOf(usualNext(runs))) hash.set('next', keyOf(next));
}

/** A run's parts, and those of its numbers that are unusual. */
export function nameOf(settings: LiveSettings): string {
  const numbers = LIVE_SLIDERS.filter(
    ({ name }) => name !== 'rounds' && settings[name] !== DEFAULT_LIVE[name],
  );
  return [
    ...LIVE_MENUS.map(({ name }) => settings[name]),
    ...numbers.map(({ name, label }) => `${label.toLowerCase()} ${settings[name]}`),
  ].join(' · ');
}

/** The experiment file that the worker runs, and that the CLI can. */
export function liveExperiment({
  task,
  rule,
  reward,
  penalty,
  rateFactor,
  rounds,
  seed,
}: LiveSettings): string {
  return `name: live
seed: ${seed}
seeds: 1
task: ${task}
network: base
train:
  - rule: ${rule}
    from: student
    problems: { count: 32 }
    samples: 8
    rounds: ${rounds}
    reward:
      - ${reward}${penalty > 0 ? `\n      - { use: length, weight: ${-penalty} }` : ''}
    optimizer: { learningRateFactor: ${rateFactor} }
evaluate:
  every: 5
  history: ${rounds}
  passAt: []
`;
}
