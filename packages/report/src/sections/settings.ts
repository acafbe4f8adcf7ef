import { isRecord, valueLabel } from '@reasonlab/core/internal';
import { counted } from '../numbers.js';
import { armName } from '../page/arm-style.js';
import { type Html, html } from '../page/html.js';
import type { Context, SectionContent } from './context.js';

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** A row for each setting, by dotted path. A list of plain values stays on one row. */
function settingRows(value: unknown, path: readonly string[]): Html[] {
  const nested = Array.isArray(value)
    ? value.some(isObject)
    : isObject(value) && Object.keys(value).length > 0;
  if (path[0] === 'train' && path.length === 2 && isRecord(value) && value.rounds === 0)
    return settingRows('skipped', path);
  if (nested && isObject(value)) {
    return Object.entries(value).flatMap(([key, entry]) => settingRows(entry, [...path, key]));
  }
  return value === undefined ? [] : [html`<tr><td>${path.join('.')}</td><td>${valueLabel(value)}</td></tr>`];
}

/** Everything that went into the results, defaults included. */
export function settingsSection({ detailed, arms, seed, seeds }: Context): SectionContent {
  const blocks = detailed.map(
    ({ arm, settings }) =>
      html`<details><summary>${armName(arm, arms)}</summary><table>${settingRows(settings, [])}</table></details>`,
  );
  const note = `With overrides applied and defaults filled in; ${counted(seeds, 'repeat')} from seed ${seed}.`;
  return { title: 'Settings', note, body: blocks };
}
