// Times a slider on the default study of the built site, from its input event until the new main chart has
// been decoded and a frame with it has been painted. Usage: node apps/docs/test/measure-slider.mjs
import { cpus, loadavg } from 'node:os';
import { openSite, status } from './browser.mjs';

const MOVES = 20;

/** Runs in the page. */
function timeNextMove() {
  const chart = document.querySelector('[data-chart="accuracy"]');
  const start = new Promise((resolve) => {
    addEventListener('input', ({ timeStamp }) => resolve(timeStamp), { once: true, capture: true });
  });
  window.redrawTime = new Promise((resolve) => {
    // A task queued from an animation frame runs after that frame is painted.
    const painted = () => setTimeout(async () => resolve(performance.now() - (await start)));
    const loaded = () => chart.decode().then(() => requestAnimationFrame(painted));
    chart.addEventListener('load', loaded, { once: true });
  });
}

const site = await openSite();
try {
  const page = await site.browser.newPage({ viewport: { width: 1300, height: 900 } });
  await page.goto(`${site.url}playground.html`);
  await status(page, 'done');
  await page.waitForFunction(() => document.querySelector('[data-chart="accuracy"]')?.complete);
  await page.getByLabel('Teacher “strong” skill').focus();
  const times = [];
  for (let move = 0; move < MOVES; move++) {
    await page.evaluate(timeNextMove);
    await page.keyboard.press('ArrowLeft');
    times.push(await page.evaluate(() => window.redrawTime));
  }
  const sorted = times.toSorted((a, b) => a - b);
  const median = (sorted[MOVES / 2 - 1] + sorted[MOVES / 2]) / 2;
  console.log(`median ${median.toFixed(0)} ms, worst ${sorted.at(-1).toFixed(0)} ms, of ${MOVES} moves`);
  console.log(`in order: ${times.map(Math.round).join(' ')}`);
  const machine = `${cpus().length} cores of ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`;
  console.log(`Chromium ${site.browser.version()}, ${machine}`);
} finally {
  await site.close();
}
