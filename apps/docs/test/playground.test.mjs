// The playground loses nothing that was typed, and describes only what ran.
import assert from 'node:assert/strict';
import { parse } from 'yaml';
import { status } from './browser.mjs';
import { button, download, editor, linkTo, readManual, site, table, visit } from './visit.mjs';

const text = (page) => editor(page).inputValue();
const chooseRule = (page, rule) => page.getByLabel('Rule', { exact: true }).selectOption(rule);

async function retype(page, from, to) {
  const typed = (await text(page)).replace(from, to);
  await editor(page).fill(typed);
  return typed;
}

visit('typed text outlives the Study menu, Reset and a link', 'playground.html', async (page) => {
  const typed = await retype(page, 'horizon: 4', 'horizon: 3');
  const menu = page.getByLabel('Study', { exact: true });
  await menu.selectOption('self-training');
  await menu.selectOption('tour');
  assert.equal(await text(page), typed);

  const replacements = [
    () => button(page, 'Reset').click(),
    () => menu.selectOption('answer-filter'),
    () => page.goto(site.url + linkTo('seeds: 2\n')),
  ];
  for (const replace of replacements) {
    await replace();
    await page.waitForFunction((old) => (document.querySelector('textarea')?.value ?? old) !== old, typed);
    const replaced = await text(page);
    await button(page, 'Undo').click();
    assert.equal(await text(page), typed);
    await button(page, 'Redo').click();
    assert.equal(await text(page), replaced);
    await editor(page).fill(typed);
  }
});

visit('edits are still there after a visit to the manual', 'playground.html', async (page) => {
  const typed = await retype(page, 'horizon: 4', 'horizon: 3');
  await readManual(page);
  assert.equal(await text(page), typed);
  // Sooner than the address is rewritten.
  const retyped = await retype(page, 'horizon: 3', 'horizon: 2');
  await readManual(page, () => page.goBack());
  assert.equal(await text(page), retyped);
  await page.goto(`${site.url}limits.html`);
  await page.goto(`${site.url}playground.html#view=tree`);
  await button(page, 'Run a study').click();
  assert.equal(await text(page), retyped);
});

const TYPED = `# My own question
question: Do more samples help?
seeds: 2
teachers:
  mine:
    skill: # by operation
      - 0.9 # add
      - 0.9
      - 0.9
      - 0.9
      - 0.9
      - 0.9
train:
  - rule: { use: distill, rate: 0.5 } # half way
    from: mine
    problems: { count: 20 }
arms:
  all: {} # the baseline
  right: { train.0.curate: [dedupe] }
sweep:
  train.0.samples: [2, 4]
`;

visit('mending a misspelt rule with the menu changes only its name', 'playground.html', async (page) => {
  for (const right of [await text(page), TYPED]) {
    await editor(page).fill(right.replace(/(rule|use): distill/, '$1: distil'));
    await status(page, 'failed');
    await chooseRule(page, 'distill');
    assert.equal(await text(page), right);
    await status(page, 'done');
  }
});

visit('no menu or slider drops a typed value or comment', linkTo(TYPED), async (page) => {
  await chooseRule(page, 'grpo');
  await status(page, 'done');
  const swapped = await text(page);
  assert.deepEqual({ ...parse(swapped), train: [] }, { ...parse(TYPED), train: [] });
  assert.equal(parse(swapped).train[0].problems.count, 20);
  for (const kept of [...TYPED.match(/#.*/g), 'rule.rate: 0.5', 'from: mine'])
    assert.ok(swapped.includes(kept), kept);

  await retype(page, 'samples: 8', 'samples: 6 # typed under grpo');
  await chooseRule(page, 'distill');
  assert.equal(await text(page), `${TYPED}# With grpo, train.0.samples: 6\n# typed under grpo\n`);
  await page.getByLabel('Teacher “mine” skill (mean)').press('ArrowLeft');
  assert.equal(parse(await text(page)).teachers.mine.skill[0], 0.89);
  assert.match(await text(page), /# add/);
});

visit('the chart is drawn again for a new width and theme', linkTo(TYPED), async (page) => {
  const drawnFor = (dark) =>
    page.waitForFunction((dark) => {
      const image = document.querySelector('[data-chart="accuracy"]');
      const white = /<rect [^>]*fill="#fff"/.exec(decodeURIComponent(image?.src))?.index < 1000;
      return image && Math.abs(image.naturalWidth - image.clientWidth) <= 2 && white !== dark;
    }, dark);
  await drawnFor(false);
  await page.setViewportSize({ width: 390, height: 800 });
  await drawnFor(false);
  await page.emulateMedia({ colorScheme: 'dark' });
  await drawnFor(true);
});

visit(
  'a message shows code as code',
  linkTo('seeds: 2\ntrain: [{ rule: grpo, from: student }]\n'),
  async (page) => {
    await page.getByRole('alert').locator('code').first().waitFor();
    assert.doesNotMatch(await page.locator('.playground').innerText(), /`/);
  },
);

visit('"Skip to content" keeps the text and the link', 'playground.html', async (page) => {
  const typed = await retype(page, 'horizon: 4', 'horizon: 3');
  await page.waitForURL(/yaml=/);
  await page.getByRole('link', { name: 'Skip to content' }).press('Enter');
  await status(page, 'done');
  assert.equal(await text(page), typed);
  await page.waitForURL(/yaml=/);
});

visit(
  'swapping a rule and back restores the text, with the edits in between',
  'playground.html',
  async (page) => {
    await retype(page, /strong/g, 'mine');
    const typed = await retype(page, 'rule: distill', 'rule: { use: distill, rate: 0.5 } # my note');
    for (const rule of ['grpo', 'dapo', 'distill']) await chooseRule(page, rule);
    assert.equal(await text(page), typed);

    await chooseRule(page, 'grpo');
    await retype(page, 'horizon: 4', 'horizon: 3');
    await retype(page, 'mine:', 'renamed:');
    await chooseRule(page, 'distill');
    await status(page, 'done');
    assert.deepEqual(
      parse(await text(page)),
      parse(typed.replace('horizon: 4', 'horizon: 3').replaceAll('mine', 'renamed')),
    );
  },
);

visit('after a swap, the page describes what ran, and it stays small', 'playground.html', async (page) => {
  await chooseRule(page, 'grpo');
  await status(page, 'done');
  assert.equal(await page.locator('.results h2').innerText(), 'What does grpo teach the student?');
  assert.doesNotMatch(await table(page), /filtered/);
  assert.equal(await page.getByLabel(/^Teacher/).count(), 0);
  assert.match(await page.locator('.swap-note').innerText(), /written for distill: arms, sweep/);
  const { results, seeds } = JSON.parse(await download(page, 'Results JSON'));
  assert.equal(
    seeds * results.reduce((sum, { metrics }) => sum + metrics.generatedTraces.mean, 0),
    10 * 50 * 32 * 8,
  );
  await chooseRule(page, 'on-policy-distill');
  await page.getByLabel('Teacher “strong” skill').waitFor();
});

visit('a value that the sweep overrides is named, and checked', 'playground.html', async (page) => {
  assert.match(await page.locator('.overridden').innerText(), /: train\.0\.problems\.count\.$/);
  await retype(page, 'count: 2000', 'count: banana');
  assert.match(await page.getByRole('alert').innerText(), /^Line 13: .*overridden.*banana/);
  assert.doesNotMatch(await page.locator('.status').innerText(), /Up to date/);
  assert.equal(await page.locator('.marked').getAttribute('data-line'), '13');
});

visit('a missing dash is blamed on its own list', 'playground.html', async (page) => {
  await retype(page, '- rule', '  rule');
  assert.match(await page.getByRole('alert').innerText(), /^Line 10: train: .*dash/);
});

visit('a link that was cut short says so, wherever it was cut', 'playground.html', async (page) => {
  await retype(page, 'horizon: 4', 'horizon: 3');
  await page.waitForURL(/yaml=/);
  const link = page.url();
  for (const end of [-4, -120, link.indexOf('&yaml'), link.indexOf('&study')]) {
    await page.goto('about:blank');
    await page.goto(link.slice(0, end));
    await page.getByText('This link was cut short').waitFor();
    assert.equal(parse(await text(page)).student.horizon, 4);
  }
});

visit(
  'a double click on Cancel cancels',
  linkTo('seeds: 100000\ntrain: [{ from: student, rounds: 100 }]\n'),
  async (page) => {
    await status(page, 'running');
    await button(page, 'Cancel').dblclick();
    assert.equal(await page.locator('.status').getAttribute('data-status'), 'cancelled');
  },
);

visit('a tree says why its answer won, and only a right one is green', 'playground.html', async (page) => {
  const colours = new Map();
  for (let problem = 1; colours.size < 2 && problem <= 50; problem++) {
    await page.goto('about:blank');
    await page.goto(`${site.url}playground.html#view=tree&skill=0.5&problem=${problem}&rollout=999`);
    const [, answer, outcome] = /chooses (\d+), which is (right|wrong)/.exec(
      await page.locator('.step').innerText(),
    );
    assert.match(await page.locator('.tally p').innerText(), /^The answer with the most support wins/);
    assert.match(await page.locator('.tally td').first().innerText(), new RegExp(`^${answer} chosen`));
    const border = await page
      .locator('[aria-current] .node')
      .last()
      .evaluate((node) => getComputedStyle(node).borderColor);
    const [red, green] = border.match(/\d+/g).map(Number);
    colours.set(outcome, green > red ? 'green' : 'red');
  }
  assert.deepEqual(Object.fromEntries(colours), { right: 'green', wrong: 'red' });
});
