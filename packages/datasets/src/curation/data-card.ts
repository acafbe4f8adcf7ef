import { basename, dirname, isAbsolute, resolve } from 'node:path';
import { printable, withoutAbsolutePaths } from '@reasonlab/core/internal';
import type { Columns } from '../formats/encoder-types.js';
import { funnelCells } from './funnel.js';
import { frontMatter, loadCall } from './loading.js';
import { describePairs } from './pairs.js';
import type { OutputPaths } from './paths.js';
import type { CurateSummary, Lengths } from './summary.js';
import { describeVerdicts } from './verdicts.js';

const MOST_LISTED = 50;

const MEANINGS: Readonly<Record<string, string>> = {
  method: 'the step uses the right method, even on a value that an earlier step got wrong',
  value: 'the value after the step is right',
  unknown: 'the source does not say whether it judges the method or the value',
};

/** Text that Markdown shows as it is, on one line. */
function plain(text: string | number): string {
  return printable(String(text))
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>|&~$#@]|:(?=\/)|(?<=www)\./g, '\\$&');
}

function table([header, ...rows]: readonly (readonly (string | number)[])[]): string {
  const lines = [header.map(plain), header.map(() => '---'), ...rows.map((row) => row.map(plain))];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function section(title: string, ...blocks: readonly (string | false | undefined)[]): string {
  return blocks.some(Boolean) ? [`## ${title}`, ...blocks].filter(Boolean).join('\n\n') : '';
}

function andMore(count: number): string | false {
  return count > MOST_LISTED && `And ${count - MOST_LISTED} more.`;
}

function lengthCells(name: string, { mean, min, median, p90, max }: Lengths): (string | number)[] {
  return [name, mean.toFixed(1), min, median, p90, max];
}

/** The outputs as the card's call loads them. An absolute path becomes one that starts at the card. */
function loadablePaths(paths: OutputPaths): OutputPaths {
  if (!isAbsolute(paths.train)) return paths;
  return {
    ...paths,
    train: basename(paths.train),
    validation: paths.validation && basename(paths.validation),
  };
}

/**
 * A summary as a Markdown page. It travels with the data, so it shows no absolute path.
 *
 * @param columns - As for {@link loadCall}.
 */
export function dataCard(whole: CurateSummary, paths: OutputPaths, columns?: Columns): string {
  const summary = withoutAbsolutePaths(whole);
  const { outputs, lengths, mix, verdicts, badRows } = summary;
  const files = Object.entries(outputs).flatMap(([role, output]) =>
    output && 'rows' in output ? [[role, output.file, output.rows]] : [],
  );
  const inputs = summary.inputs.map(({ file, rows, fields }) => {
    const used = Object.entries(fields).map(([role, name]) => `${role} from "${name}"`);
    return [file, rows, used.join(', ')];
  });
  const teachers = mix
    .toSorted((a, b) => b.after - a.after)
    .slice(0, MOST_LISTED)
    .map(({ teacher, before, after, share }) => [teacher, before, after, `${(100 * share).toFixed(1)}%`]);
  const steps = summary.recipe.map((spec) => `  - ${printable(JSON.stringify(spec))}`);
  const unread = badRows.slice(0, MOST_LISTED).map(({ file, line, reason }) => [file, line, reason]);
  const blocks = [
    `# Data card: ${plain(basename(paths.isFolder ? dirname(resolve(paths.train)) : paths.train))}`,
    `Format \`${summary.format}\`. Of ${summary.rowsIn} rows, ${summary.rowsKept} were kept and ${summary.rowsDropped} dropped.`,
    table([['Output', 'File', 'Rows'], ...files]),
    ['```python', 'import datasets', `data = ${loadCall(loadablePaths(paths), columns)}`, '```'].join('\n'),
    summary.pairs && `Pairs: ${describePairs(summary.pairs)}.`,
    ...(summary.labelMeanings ?? []).map(
      (name) => `A true label with the meaning \`${name}\`: ${MEANINGS[name]}.`,
    ),
    section('Warnings', summary.warnings.map((warning) => `- ${plain(warning)}`).join('\n')),
    section(
      'Sources',
      table([['File', 'Rows', 'Fields'], ...inputs]),
      verdicts && `Correctness: ${describeVerdicts(verdicts)}.`,
    ),
    section('Funnel', table(funnelCells(summary.funnel))),
    section('Mix', table([['Teacher', 'Before', 'After', 'Share'], ...teachers]), andMore(mix.length)),
    section(
      `Lengths in ${lengths.unit}`,
      table([
        ['Rows', 'Mean', 'Shortest', 'Median', '90th percentile', 'Longest'],
        lengthCells('before', lengths.before),
        lengthCells('after', lengths.after),
      ]),
    ),
    section(
      'Recipe',
      `With seed ${summary.seed}:`,
      ['```yaml', steps.length > 0 ? 'curate:' : 'curate: []', ...steps, '```'].join('\n'),
      ...(summary.rewrites ?? []).map(({ name, rows }) => `${plain(name)} changed ${rows} rows.`),
      summary.settings &&
        table([
          ['Option', 'Value'],
          ...Object.entries(summary.settings).map(([name, value]) => [name, String(value)]),
        ]),
    ),
    section(
      'Rows that could not be read',
      unread.length > 0 && table([['File', 'Line', 'Why'], ...unread]),
      andMore(summary.badRowCount),
    ),
  ];
  return `${paths.isFolder ? frontMatter(paths) : ''}${blocks.filter(Boolean).join('\n\n')}\n`;
}
