// The live view trains a real network, and gives the CLI's numbers.
import assert from 'node:assert/strict';
import { status } from './browser.mjs';
import { button, download, readManual, runCli, site, visit } from './visit.mjs';

const SHORT = 'chains_grpo_correct_0_1_10_0';
const runs = (page) => page.getByRole('list', { name: 'Runs' }).getByRole('listitem');
const lines = (page) =>
  page.locator('.plot polyline').evaluateAll((all) => all.map((line) => line.getAttribute('points')));
const picture = async (page) => ({
  lines: await lines(page),
  colours: await page
    .locator('polyline')
    .evaluateAll((all) => all.map((line) => getComputedStyle(line).color)),
  runs: await runs(page).allInnerTexts(),
  file: await page.locator('.source pre').innerText(),
});
const finished = (page, count) =>
  page
    .locator('[data-status="done"]')
    .nth(count - 1)
    .waitFor();

visit(
  "a network improves, and after pauses and questions still gives the CLI's bytes",
  'playground.html#view=live&next=chains_grpo_correct_0_1_50_3',
  async (page) => {
    await button(page, 'Start').click();
    await button(page, 'Pause').click();
    await status(page, 'paused');
    const drawn = await lines(page);
    const [, round] = /Paused at round (\d+) of 50/.exec(await runs(page).innerText());
    assert.equal(await page.locator('.group h2').innerText(), `One group from round ${round}`);

    const asked = await page.locator('.answered').last().textContent();
    await button(page, 'Other problems').click();
    await page.waitForFunction(
      (old) => document.querySelector('.answered:last-child').textContent !== old,
      asked,
    );
    assert.deepEqual(await lines(page), drawn);

    // GRPO's advantage is the reward's distance from the group's mean, in standard deviations.
    const cells = (await page.locator('.group td.numeric').allInnerTexts()).map(Number);
    const [rewards, advantages] = [0, 1].map((column) => cells.filter((_, cell) => cell % 2 === column));
    const mean = rewards.reduce((sum, reward) => sum + reward) / 8;
    const sd = Math.sqrt(rewards.reduce((sum, reward) => sum + (reward - mean) ** 2, 0) / 7);
    assert.equal(rewards.length, 8);
    for (const [row, reward] of rewards.entries())
      assert.ok(Math.abs(advantages[row] - (reward - mean) / sd) < 0.01, `${rewards} gave ${advantages}`);

    const before = () => page.locator('.answered dd:first-of-type').allInnerTexts();
    const untrained = await before();
    await button(page, 'Go on').click();
    await status(page, 'done');
    assert.deepEqual(await before(), untrained);
    assert.ok((await page.locator('.answered mark').count()) > 0);

    const json = await download(page, 'Download JSON');
    assert.equal(json, runCli(await download(page, 'Download YAML')));
    const [{ metrics, stages }] = JSON.parse(json).results;
    assert.ok(metrics.accuracy.mean > metrics.initialAccuracy.mean + 0.1);
    assert.ok((await runs(page).innerText()).includes(`to ${(100 * metrics.accuracy.mean).toFixed(1)}%`));
    const { accuracy, reward, length, entropy } = stages[0].history.at(-1).metrics;
    assert.deepEqual(await page.locator('.latest').allInnerTexts(), [
      `${(100 * accuracy.mean).toFixed(1)}%`,
      reward.mean.toFixed(2),
      length.mean.toFixed(1),
      entropy.mean.toFixed(2),
    ]);
  },
);

visit(
  'runs overlay, and their link draws them again, with the same colours and selection',
  `playground.html#view=live&run=${SHORT}`,
  async (page) => {
    await page.getByLabel('Rule', { exact: true }).selectOption('dr-grpo');
    await page.getByLabel('Penalty per token').fill('3');
    await button(page, 'Start').dblclick();
    await finished(page, 2);
    const drawn = await lines(page);
    assert.equal(new Set(drawn).size, 8);
    assert.match(await page.locator('.source pre').innerText(), /rule: dr-grpo.*weight: -0.02/s);

    // The first run's colour goes to a third, and the second is selected.
    await button(page, 'Remove').first().dblclick();
    assert.equal((await lines(page)).length, 4);
    await page.getByLabel('Rule', { exact: true }).selectOption('rloo');
    await button(page, 'Start').click();
    await page.getByRole('radio').first().check();
    await finished(page, 2);
    const shown = await picture(page);
    assert.match(shown.file, /rule: dr-grpo/);
    await button(page, 'Copy link').click();
    await page.reload();
    await finished(page, 2);
    assert.deepEqual(await picture(page), shown);
  },
);

visit(
  'a run outlives a visit to the manual, and Stop keeps its result, in a link too',
  'playground.html#view=live&run=chains_grpo_correct_0_1_500_0',
  async (page) => {
    await page.locator('.live .group').waitFor();
    await button(page, 'Pause').click();
    await status(page, 'paused');
    const paused = await picture(page);
    await readManual(page);
    assert.deepEqual(await picture(page), paused);

    await button(page, 'Stop').dblclick();
    await status(page, 'done');
    const [{ stages, metrics, warnings }] = JSON.parse(await download(page, 'Download JSON')).results;
    const { round } = stages[0].history.at(-1);
    assert.ok(round <= Number(/Paused at round (\d+)/.exec(paused.runs[0])[1]) + 1);
    assert.ok(warnings.some((warning) => warning.startsWith(`Stopped after round ${round} of 500`)));
    const stopped = await picture(page);
    assert.ok(stopped.runs[0].includes(`to ${(100 * metrics.accuracy.mean).toFixed(1)}%`));
    await button(page, 'Copy link').click();
    await page.reload();
    await status(page, 'done');
    assert.deepEqual(await picture(page), stopped);
  },
);

visit(
  'a failed download, of the code or of the network, can be tried again; a warning reads plainly',
  '',
  async (page) => {
    for (const file of [/live-worker-/, /\.safetensors$/])
      await page.context().route(file, (route) => route.abort(), { times: 1 });
    await page.goto(`${site.url}playground.html#view=live&run=chains_grpo_correct_0.1_30_10_0`);
    await page.locator('.caution').getByRole('button', { name: 'Try again' }).click();
    await status(page, 'failed');
    await button(page, 'Try again').click();
    await status(page, 'done');
    // This penalty and rate ruin the network.
    assert.ok((await page.locator('.warning code').count()) > 0);
    assert.doesNotMatch(await runs(page).innerText(), /`/);
    assert.match(
      await runs(page).innerText(),
      /Greedy accuracy, when the network always writes its likeliest/,
    );
  },
  /net::ERR_FAILED/,
);

visit(
  'on a phone, Start brings the curves into view, and a route is printed once',
  'playground.html#view=live&next=path_grpo_correct_0_1_10_0',
  async (page) => {
    await page.setViewportSize({ width: 390, height: 700 });
    await button(page, 'Start').click();
    await page.locator('.live .group').waitFor();
    const { y, height } = await page.locator('.curves').boundingBox();
    assert.ok(y >= 0 && y + height <= 701, `the curves span ${y} to ${y + height}`);
    for (const verdict of await page.locator('.marked-steps b').allInnerTexts())
      assert.match(verdict.trim(), /^[✓✗]( no answer)?$/);
  },
);

for (const [kind, hash, notice] of [
  ['cut short', `size=90&study=tour&view=live&run=${SHORT}`, /cut short/],
  ['damaged', 'view=live&run=chains_grpo_correct_0_1_99999_0', /damaged/],
  ['for an unknown rule', 'view=live&run=chains_<b>ppo_correct_0_1_20_0', /the rule “<b>ppo”/],
]) {
  visit(`a link that is ${kind} trains nothing, and says why`, `playground.html#${hash}`, async (page) => {
    await button(page, 'Start').waitFor();
    assert.match(await page.locator('.caution').innerText(), notice);
    assert.equal(await runs(page).count(), 0);
    assert.equal(await page.getByLabel('Rule', { exact: true }).inputValue(), 'grpo');
  });
}

visit("only training loads the network's code and weights", 'limits.html', async (page) => {
  const earlier = site.requests.length;
  const loaded = (pattern) => site.requests.slice(earlier).some((path) => pattern.test(path));
  const ofNetwork = [/\/live-worker-/, /\/environment-/, /\.safetensors$/];
  await page.goto(`${site.url}playground.html`);
  await status(page, 'done');
  assert.deepEqual(ofNetwork.filter(loaded), []);
  await button(page, 'Train a network').click();
  await button(page, 'Start').click();
  await status(page, 'training');
  assert.deepEqual(ofNetwork.filter(loaded), ofNetwork);
});
