import { html } from '../page/html.js';
import { withCode } from '../page/shell.js';
import { distinctWarnings } from '../summary.js';
import type { Context, SectionContent } from './context.js';

const MOST_WARNINGS = 30;

/** What could make the results mislead. */
export function warningsSection(context: Context): SectionContent | undefined {
  const warnings = distinctWarnings(context);
  if (warnings.length === 0) return undefined;
  const items = warnings.slice(0, MOST_WARNINGS).map((text) => html`<li>${withCode(text)}</li>`);
  const note = items.length < warnings.length && `Shown: the first ${items.length} of ${warnings.length}.`;
  return { title: 'Warnings', note, body: html`<ul class="warnings">${items}</ul>` };
}
