import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { readRows, readTraces } from './index.js';

/** A file in a folder of its own. Its name says nothing about its format. */
export function saved(content: string | Uint8Array): string {
  const folder = mkdtempSync(join(tmpdir(), 'reasonlab-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(join(folder, 'data'), content);
  return join(folder, 'data');
}

export function jsonLines(...rows: object[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}

export async function allRows(content: string | Uint8Array, encoding?: string) {
  const rows = [];
  for await (const batch of readRows(saved(content), { encoding })) rows.push(...batch);
  return rows;
}

export async function allTraces(...args: Parameters<typeof readTraces>) {
  const stream = readTraces(...args);
  const [traces, badRows] = [[], []];
  for await (const batch of stream) {
    traces.push(...batch.traces);
    badRows.push(...batch.badRows);
  }
  return { traces, badRows, fields: stream.fields };
}

/** The path of a file in the package's fixtures. */
export function fixture(name: string): string {
  return fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));
}
