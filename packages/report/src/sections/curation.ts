import type { FunnelStep, Result } from '@reasonlab/core';
import { count, percent } from '../numbers.js';
import { armName, armStyle } from '../page/arm-style.js';
import { type Html, html } from '../page/html.js';
import { panel, panels } from '../page/shell.js';
import { stageSettings, stagesRun } from '../stages.js';
import type { Context, SectionContent } from './context.js';

/** What one stage added to a running total. Without a history, that is known only of a lone stage. */
function addedBy({ stages, metrics }: Result, stage: number, total: string): number | undefined {
  if (stages.length === 1) return metrics[total]?.mean;
  const { history } = stages[stage];
  const [start, end] = [history[0], history.at(-1)].map((round) => round?.metrics[total]?.mean);
  return start === undefined || end === undefined ? undefined : end - start;
}

/** A stage's funnel, after a step for the traces that were paid for and never reached curation. */
function wholeFunnel(result: Result, stage: number): readonly FunnelStep[] {
  const { funnel } = result.stages[stage];
  const rowsIn = addedBy(result, stage, 'generatedTraces');
  const rowsOut = funnel[0]?.rowsIn ?? addedBy(result, stage, 'keptTraces');
  if (rowsIn === undefined || rowsOut === undefined || rowsIn - rowsOut < 0.5) return funnel;
  const source = stageSettings(result, stage).search
    ? { name: 'search', reason: 'the search found no solution' }
    : { name: 'mix', reason: 'the mix of teachers did not use them' };
  return [{ ...source, rowsIn, rowsOut }, ...funnel];
}

function describeDrop({ rowsIn, rowsOut, reason }: FunnelStep): string {
  if (rowsOut >= rowsIn) return 'Dropped nothing';
  return `Dropped ${count(rowsIn - rowsOut)} (${percent(1 - rowsOut / rowsIn)}): ${reason}`;
}

function funnelBars(funnel: readonly FunnelStep[], start: string, color: string): Html {
  if (funnel.length === 0) return html`<p class="note">No curation: every trace is kept.</p>`;
  const most = Math.max(1, funnel[0].rowsIn, ...funnel.map(({ rowsOut }) => rowsOut));
  const bar = (name: string, rows: number, note: string): Html => html`<div class="funnel">
<p><span>${name}</span><span class="number">${count(rows)}</span></p>
<div class="bar"><div style="width:${percent(rows / most)};background:${color}"></div></div>
<span class="muted">${note}</span></div>`;
  const steps = funnel.map((step) => bar(step.name, step.rowsOut, describeDrop(step)));
  return html`${bar(start, funnel[0].rowsIn, '')}${steps}`;
}

/** How many traces each step from generation to training let through. */
export function curationSection({ detailed, arms }: Context): SectionContent | undefined {
  const stages = detailed.flatMap((result) =>
    stagesRun(result).map(({ rule, index }) => ({ result, rule, index, funnel: wholeFunnel(result, index) })),
  );
  if (stages.every(({ funnel }) => funnel.length === 0)) return undefined;
  const figures = stages.map(({ result, rule, index, funnel }) => {
    const start = addedBy(result, index, 'generatedTraces') === undefined ? 'reached curation' : 'generated';
    return panel(
      html`${armName(result.arm, arms)} <span class="muted">· stage ${index + 1}, ${rule}</span>`,
      funnelBars(funnel, start, armStyle(result.arm, arms).color),
    );
  });
  const note = 'Traces left after each step, summed over rounds and averaged over seeds.';
  return { title: 'What curation dropped', note, body: panels(figures) };
}
