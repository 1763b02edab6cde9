// Usage: node bench.js PHOTO CLIP_1080P CLIP_720P
// Measures the studio through its page, and prints a line for each figure: what, the figure, its unit, its target.
import { readFileSync } from 'node:fs';
import { Session, launchBrowser } from './session.js';

const STAGES = ['cmxskin', 'pixelsort', 'ntscify'];
const MOVES = 41;
const PLAYED_SECONDS = 8;
const MOVES_IN_AN_HOUR = Number(process.env.MOVES_IN_AN_HOUR ?? 36000);

const [photo, largeClip, smallClip] = process.argv.slice(2);
const browser = await launchBrowser();

const print = (what, figure, unit, target) =>
  console.log([what, figure.toFixed(unit === 'ms' ? 0 : 1), unit, target].join('\t'));
const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];
const megabytes = ({ program }) => /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${program.pid}/status`, 'utf8'))[1] / 1024;

/** Milliseconds from each move of a slider until the browser has drawn its picture. */
function timeMoves(slider, pause) {
  return slider.evaluate(
    async (input, { count, pauseMs }) => {
      const times = [];
      for (let i = 1; i <= count; i++) {
        const drawn = new Promise((resolve) => {
          const watcher = new MutationObserver(() => {
            watcher.disconnect();
            requestAnimationFrame(resolve);
          });
          watcher.observe(document.getElementById('frame'), { attributeFilter: ['data-picture'] });
        });
        const began = performance.now();
        input.valueAsNumber = (0.05 + 0.9 * ((i * 0.618) % 1)) * input.max;
        input.dispatchEvent(new Event('input'));
        await drawn;
        times.push(performance.now() - began);
        await new Promise((resolve) => setTimeout(resolve, pauseMs));
      }
      return times;
    },
    { count: MOVES, pauseMs: pause },
  );
}

async function openWithStages(file, name) {
  const session = await Session.start(browser, [file]);
  await session.page.waitForSelector('#frame[data-picture]');
  print(`first picture of ${name}, from starting the program`, performance.now() - session.began, 'ms', 1000);
  await session.settled();
  await session.thumbnailsDrawn();
  for (const tool of STAGES) await session.addStage(tool);
  await session.settled();
  const slider = session.control(STAGES[0], 'saturation').getByRole('slider');
  print(`a slider of the first of three stages, ${name}`, median(await timeMoves(slider, 20)), 'ms', 100);
  await session.settled();
  return { session, slider };
}

// Ten moves a second, with an exact picture after every hundred, are sent as the page would send them, without pause.
async function growthInAnHour(session) {
  const { project } = await (await fetch(`${session.address}session`)).json();
  let early;
  for (let i = 0; i < MOVES_IN_AN_HOUR; i++) {
    project.stages[i % 2 ? 0 : 2].options.saturation = [`${(i % 1999) / 1000}`];
    const preview = i % 100 === 0 ? 'exact' : 'quick';
    const body = JSON.stringify({ preview, project, time: 0, scale: 0.03, side: 1280, output: { format: 'png' } });
    for (const name of ['picture', 'command']) {
      const response = await fetch(session.address + name, { method: 'POST', body });
      if (!response.ok) throw new Error(await response.text());
      await response.arrayBuffer();
    }
    if (i === Math.floor(MOVES_IN_AN_HOUR / 20)) early = megabytes(session);
  }
  return { early, late: megabytes(session) };
}

async function measurePhoto() {
  const { session } = await openWithStages(photo, 'a 12 MP photo');
  const { early, late } = await growthInAnHour(session);
  print(`memory's growth from ${early.toFixed(0)} MB, over ${MOVES_IN_AN_HOUR} slider moves`, late - early, 'MB', 20);
  await session.stop();
}

async function measureScrub() {
  const { session } = await openWithStages(largeClip, 'a 1080p clip');
  print(
    'a scrub with three stages, a 1080p clip',
    median(await timeMoves(session.page.locator('#scrubber'), 20)),
    'ms',
    300,
  );
  await session.stop();
}

async function measurePlayback() {
  const session = await Session.start(browser, ['--look', 'home-video', smallClip]);
  await session.settled();
  await session.thumbnailsDrawn();
  await session.button('Play').click();
  await session.page.waitForFunction(() => Number(document.getElementById('frame').dataset.index) >= 5);
  const { rate, width } = await session.page.evaluate(async (seconds) => {
    const count = () => Number(document.getElementById('frame').dataset.picture);
    const [first, began] = [count(), performance.now()];
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    return {
      rate: (1000 * (count() - first)) / (performance.now() - began),
      width: document.getElementById('result').width,
    };
  }, PLAYED_SECONDS);
  print(`720p at 30 fps through home-video, with sound, made ${width} wide`, rate, 'fps', 29.5);
  await session.stop();
}

await measureScrub();
await measurePlayback();
await measurePhoto();
await browser.close();
