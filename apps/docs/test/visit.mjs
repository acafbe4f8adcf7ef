// What the tests of the site share. Importing it opens the site for the length of a test file.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { openSite } from './browser.mjs';

const CLI = fileURLToPath(new URL('../../cli/bin/reasonlab.js', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'reasonlab-site-'));
export let site;

before(async () => {
  site = await openSite();
});
after(async () => {
  rmSync(folder, { recursive: true });
  await site?.close();
});

/** A test in a fresh browser profile, which also fails on a request to another origin, or a console error that is not `expected`. */
export function visit(name, path, use, expected) {
  test(name, async (t) => {
    const permissions = ['clipboard-read', 'clipboard-write'];
    const context = await site.browser.newContext({ viewport: { width: 1300, height: 900 }, permissions });
    t.after(() => context.close());
    context.setDefaultTimeout(60_000);
    const faults = [];
    context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    context.on('weberror', (error) => faults.push(error.error().message));
    await context.route(
      (url) => /^https?:$/.test(url.protocol) && !url.href.startsWith(site.url),
      (route) => {
        faults.push(`outside request: ${route.request().url()}`);
        return route.abort();
      },
    );
    const page = await context.newPage();
    await page.goto(site.url + path);
    await use(page, t);
    assert.deepEqual(
      faults.filter((fault) => !expected?.test(fault)),
      [],
    );
  });
}

export function runCli(yaml) {
  const cwd = mkdtempSync(join(folder, 'run-'));
  writeFileSync(join(cwd, 'experiment.yaml'), yaml);
  const options = { cwd, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1e8 };
  return execFileSync(process.execPath, [CLI, 'run', 'experiment.yaml', '--json'], options);
}

export const linkTo = (yaml) => `playground.html#yaml=${Buffer.from(yaml).toString('base64url')}`;
export const editor = (page) => page.getByLabel('Experiment (YAML)');
export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const table = (page) => page.locator('.results table').innerText();

/** Reads another page of the site, with no reload, and comes back by the navigation bar or by Back. */
export async function readManual(page, comeBack = () => navigate(page, 'Playground')) {
  await navigate(page, 'Tutorial');
  await page.locator('.playground').waitFor({ state: 'detached' });
  await comeBack();
  await page.locator('.playground .panel').waitFor();
}

const navigate = (page, name) => page.locator('.VPNavBarMenu').getByRole('link', { name }).click();

export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await file.path(), 'utf8');
}
