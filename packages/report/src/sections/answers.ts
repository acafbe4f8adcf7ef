import type { AnswerExample, MarkedReply } from '@reasonlab/core';
import { shorten } from '../labels.js';
import { armName } from '../page/arm-style.js';
import { type Html, html } from '../page/html.js';
import { stagesRun } from '../stages.js';
import type { Context, SectionContent } from './context.js';

const MOST_STEPS = 60;
const MOST_CHARACTERS = 600;

function replyView(when: string, { steps, answer, correct }: MarkedReply): Html {
  const written = steps.slice(0, MOST_STEPS).map(({ text, right }) => {
    const words = shorten(text, MOST_CHARACTERS);
    return right
      ? html`<span class="step">${words}</span> `
      : html`<mark class="step wrong">✗ ${words}</mark> `;
  });
  const more =
    steps.length > MOST_STEPS && html`<span class="muted">and ${steps.length - MOST_STEPS} more</span>`;
  const outcome = answer === null ? 'no answer' : shorten(answer, 40);
  return html`<div class="reply"><p><span class="muted">${when}</span> <b class="${correct ? 'right' : 'wrong'}">${correct ? '✓' : '✗'} ${outcome}</b></p>
<p>${steps.length > 0 ? written : html`<span class="muted">It wrote nothing.</span>`}${more}</p></div>`;
}

function problemView({ question, prompt, gold, before, after }: AnswerExample, trained: boolean): Html {
  const replies = trained
    ? [replyView('Before', before), replyView('After', after)]
    : replyView('Untrained', before);
  return html`<div class="answered">${question !== prompt && html`<p>${shorten(question, MOST_CHARACTERS)}</p>`}
<p class="muted">Prompt: <code>${shorten(prompt, MOST_CHARACTERS)}</code> · Right answer: <code>${shorten(gold, 80)}</code></p><div class="replies">${replies}</div></div>`;
}

/** The same test problems, as a network answered them before and after training. */
export function answersSection({ detailed, arms }: Context): SectionContent | undefined {
  const shown = detailed.filter(({ answers }) => answers?.length);
  if (shown.length === 0) return undefined;
  const best = shown.reduce((a, b) => (b.metrics.accuracy.mean > a.metrics.accuracy.mean ? b : a));
  return {
    title: 'Before and after',
    note: 'Test problems from the first seed, from easy to hard, with one sampled reply each. ✗ marks a step that does not follow from those before it.',
    body: shown.map((result) => {
      const problems = result.answers?.map((example) => problemView(example, stagesRun(result).length > 0));
      return html`<details${result === best && html` open`}><summary>${armName(result.arm, arms)}</summary>${problems}</details>`;
    }),
  };
}
