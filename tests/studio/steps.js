// What the tests of the page share. A file's steps run in order, on one page.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { Session, launchBrowser } from './session.js';

/** Opens the studio, runs each step with its session, and fails on the first fault or any error in the page. */
export async function runSteps(args, steps) {
  const browser = await launchBrowser();
  const session = await Session.start(browser, args, { width: 1280, height: 800 });
  try {
    await session.settled();
    for (const [name, step] of Object.entries(steps)) {
      console.log(name);
      await step(session, session.page);
      assert.deepEqual(session.errors, []);
    }
  } finally {
    const status = await session.stop();
    await browser.close();
    assert.equal(status, 0);
  }
}

/** The red, green and blue of a canvas at shares of its sides. */
export function colorAt(page, across, down, canvas = '#result') {
  return page.locator(canvas).evaluate(
    (source, [x, y]) => {
      const pen = new OffscreenCanvas(1, 1).getContext('2d');
      pen.drawImage(source, -Math.floor(x * source.width), -Math.floor(y * source.height));
      return [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    },
    [across, down],
  );
}

export const pixelsOf = (page) => page.locator('#result').evaluate((canvas) => canvas.toDataURL());

export function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

/** Exports, then copies the command and runs it in a shell. Returns the name of the file that both gave. */
export async function assertCommandGivesExport(session, format) {
  await session.download(format, '#render', 'exported');
  const command = await session.copyCommand();
  const name = / -o '?([^']*)'?$/.exec(command)[1];
  execFileSync('sh', ['-c', command]);
  assert.ok(readFileSync('exported').equals(readFileSync(name)), 'the command gives another file');
  return name;
}
