import { splitCode } from '../summary.js';
import { type Content, Html, html } from './html.js';
import { STYLESHEET } from './stylesheet.js';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/** A whole HTML document that runs no script and loads nothing. */
export function page(title: string, body: Content): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · reasonlab</title>
<style>${new Html(STYLESHEET)}</style>
</head>
<body><main>${body}</main></body>
</html>
`.markup;
}

/** What a link to a section ends in. */
export const sectionId = (title: string): string => title.toLowerCase().replace(/\W+/g, '-');

/** A part of a page, with a heading and a note on how to read it. */
export function section(title: string, note: Content, body: Content): Html {
  return html`
<section id="${sectionId(title)}"><h2>${title}</h2>${note ? html`<p class="note">${note}</p>` : ''}${body}</section>`;
}

/** Lesser facts after a label, each set off by a dot, so that their numbers do not run into its own. */
export function aside(facts: readonly string[]): Html {
  return html`<span class="aside">${facts.map((fact) => html` <span>· ${fact}</span>`)}</span>`;
}

/** A sentence in which what stands between backticks is code. */
export const withCode = (text: string): Content =>
  splitCode(text).map((part) => (part.code ? html`<code>${part.text}</code>` : part.text));

/** A captioned figure, for use in `panels`. */
export function panel(caption: Content, body: Content): Html {
  return html`<figure><figcaption>${caption}</figcaption>${body}</figure>`;
}

/** Figures side by side, as many as fit, or two at most if they are `paired`. */
export function panels(figures: readonly Html[], paired = false): Html {
  return html`<div class="panels${paired && ' paired'}">${figures}</div>`;
}

/** Text of up to this many characters stays on one line, and takes no more room than that. */
const SHORT_TEXT = 12;

/** The class of a cell that holds this text. */
export const textCell = (text: string): string => (text.length <= SHORT_TEXT ? 'short' : 'text');

/** A table whose first column is a name and whose others are numbers. */
export function table(header: readonly string[], rows: readonly (readonly string[])[]): Html {
  const kind = (column: number): string => (column > 0 ? 'number' : '');
  const head = header.map((title, column) => html`<th class="${kind(column)}">${title}</th>`);
  const body = rows.map(
    (row) =>
      html`<tr>${row.map((cell, column) => html`<td class="${kind(column) || textCell(cell)}">${cell}</td>`)}</tr>`,
  );
  return html`<div class="scroll" tabindex="0"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}
