import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { assertCommandGivesExport, colorAt, pixelsOf, runSteps } from './steps.js';

const ODD_NAME = '<img src=x onerror=alert(1)>.heic';

await runSteps(['photo.jpg'], {
  async 'every look has a thumbnail of its own, and a click or the dice tries one'(studio, page) {
    await studio.thumbnailsDrawn();
    const thumbnails = await page.locator('#thumbnails canvas').evaluateAll((all) => all.map((one) => one.toDataURL()));
    assert.ok(thumbnails.length > 20);
    assert.equal(new Set(thumbnails).size, thumbnails.length);
    await studio.button('Random look').click();
    await studio.commandMatches(/^bendkit -e random --seed \d+ photo.jpg/);
    await studio.button('Home video').click();
    await studio.commandMatches(/^bendkit -e home-video --seed/);
  },

  async 'a look is opened up without a change to the picture'(studio, page) {
    await studio.settled();
    const before = await pixelsOf(page);
    await studio.button('Edit its stages').click();
    await studio.card('ntscify').waitFor();
    await studio.settled();
    assert.equal(await pixelsOf(page), before);
    await studio.button('Remove Home video').click();
    await studio.commandMatches(/^bendkit -e cmxskin --seed/);
  },

  async 'a slider changes the picture, and a drag is one step of undo'(studio, page) {
    await studio.addStage('cmxskin');
    const saturation = studio.control('cmxskin', 'saturation');
    const slider = saturation.getByRole('slider', { name: 'saturation' });
    await studio.drag(await studio.pointOf(slider, 0.7), await studio.pointOf(slider, -0.1));
    await studio.commandMatches(/--saturation 0'/);
    await studio.settled();
    assert.equal(new Set(await colorAt(page, 0.3, 0.3)).size, 1);
    await page.keyboard.press('Control+z');
    await studio.commandMatches(/^bendkit -e cmxskin --seed/);
    await page.keyboard.press('Control+Shift+z');
    await studio.commandMatches(/--saturation 0'/);
    await slider.press('ArrowRight');
    await studio.commandMatches(/--saturation 0\.\d+'/);
    await studio.button('Reset saturation').click();
    await studio.commandMatches(/^bendkit -e cmxskin --seed/);
  },

  async 'the rest of the options come on request, with their help'(studio) {
    assert.equal(await studio.control('cmxskin', 'black').count(), 0);
    await studio.card('cmxskin').getByText('More options').click();
    await studio.control('cmxskin', 'black').getByLabel('black well').fill('#203040');
    await studio.commandMatches(/--black #203040/);
    assert.notEqual(await studio.control('cmxskin', 'black').locator('.help').innerText(), '');
    await studio.card('cmxskin').locator('.title').click();
  },

  async 'a slider whose value the tool chooses starts from the usual one'(studio) {
    await studio.addStage('halftone');
    await studio.control('halftone', 'lines').getByRole('slider').press('ArrowRight');
    await studio.commandMatches(/--lines 1[23]\d'/);
    await studio.button('Remove halftone').click();
  },

  async "a script's knobs are sliders, and its error shows beside it while the picture stays"(studio, page) {
    await studio.addStage('pixscript');
    const script = studio.control('pixscript', 'expression');
    await studio.slide(studio.control('pixscript', 'set angle').getByRole('slider'), 0.7);
    await script.getByRole('textbox').fill('knob red = 0, 0, 1\nrgb(red, 0, 0)');
    await studio.control('pixscript', 'set red').getByRole('slider').press('End');
    await studio.commandMatches(/--set red=1/);
    await studio.settled();
    assert.deepEqual(await colorAt(page, 0.5, 0.5), [255, 0, 0]);
    await script.getByRole('textbox').fill('knob red = 0, 0, 1\nrgb(rde, 0, 0)');
    assert.match(await script.getByRole('alert').innerText(), /line 2, column 5.*red/);
    assert.deepEqual(await colorAt(page, 0.5, 0.5), [255, 0, 0]);
    await studio.button('Undo').click();
    await script.getByRole('alert').waitFor({ state: 'hidden' });
  },

  async 'a wrong value is refused beside its own control'(studio) {
    const knob = studio.control('pixscript', 'set red');
    await knob.getByLabel('Red', { exact: true }).fill('7');
    await studio.page.keyboard.press('Enter');
    assert.match(await knob.getByRole('alert').innerText(), /from 0 to 1/);
    await studio.button('Undo').click();
    await studio.settled();
    await studio.card('pixscript').locator('.title').click();
  },

  async 'stages are reordered, switched off and removed'(studio) {
    await studio.button('Move pixscript up').click();
    await studio.commandMatches(/-e 'pixscript.*-e 'cmxskin/);
    await studio.card('pixscript').locator('header').dragTo(studio.page.locator('#whole'));
    await studio.commandMatches(/-e 'cmxskin.*-e 'pixscript/);
    await studio.page.getByRole('switch', { name: 'pixscript is on' }).uncheck();
    await studio.commandMatches(/^bendkit -e 'cmxskin --black #203040' --seed/);
    await studio.page.getByRole('switch', { name: 'pixscript is on' }).check();
  },

  async 'the original shows while a key is held, or left of a divider'(studio, page) {
    await studio.settled();
    const original = page.getByRole('img', { name: 'The original' });
    await page.keyboard.down('c');
    await page.waitForSelector('#original[data-index]');
    assert.notDeepEqual(await colorAt(page, 0.5, 0.5, '#original'), await colorAt(page, 0.5, 0.5));
    await page.keyboard.up('c');
    assert.ok(await original.isHidden());
    await studio.button('Compare').click();
    await studio.drag(await studio.onPicture(0.5, 0.5), await studio.onPicture(0.25, 0.5));
    const topmost = (point) => page.evaluate(([x, y]) => document.elementFromPoint(x, y).id, point);
    assert.equal(await topmost(await studio.onPicture(0.15, 0.5)), 'original');
    assert.equal(await topmost(await studio.onPicture(0.35, 0.5)), 'result');
    await studio.button('Compare').click();
  },

  async 'zoom shows real pixels'(studio, page) {
    await studio.button('Real pixels').click();
    await studio.settled();
    assert.deepEqual(
      await page.locator('#result').evaluate((canvas) => [canvas.width, canvas.offsetWidth]),
      [480, 480],
    );
    await studio.button('Real pixels').click();
  },

  async 'a reload loses nothing, not even undo'(studio, page) {
    await studio.button('Remove pixscript').click();
    await studio.button('Risograph').click();
    await page.reload();
    await studio.settled();
    await studio.commandMatches(/^bendkit -e risograph -e 'cmxskin --black #203040' --seed/);
    await studio.button('Undo').click();
    await studio.commandMatches(/^bendkit -e 'cmxskin --black #203040' --seed/);
    await studio.button('Redo').click();
  },

  async 'the look file gives the exported picture'(studio) {
    const name = await assertCommandGivesExport(studio, 'PNG');
    await studio.download(null, '#save-look', 'saved.look');
    assert.ok(execFileSync('bendkit', ['--look', 'saved.look', 'photo.jpg']).equals(readFileSync(name)));
  },

  async 'a dropped HEIC opens, and its name stays text'(studio, page) {
    const dataTransfer = await page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      [ODD_NAME, [...readFileSync(ODD_NAME)]],
    );
    await page.dispatchEvent('body', 'drop', { dataTransfer });
    await page.getByText('Exact · 60 × 40').waitFor();
    assert.equal(await page.locator('#source').innerText(), ODD_NAME);
    assert.equal(await page.locator('img[src=x]').count(), 0);
    await assertCommandGivesExport(studio, 'JPEG');
  },

  async 'a file that is no picture is explained, and changes nothing'(studio, page) {
    await studio.choose(() => studio.button('Open').click(), {
      name: 'notes.jpg',
      mimeType: '',
      buffer: Buffer.from('words'),
    });
    assert.match(await page.locator('#notice.error').innerText(), /^notes.jpg: /);
    assert.equal(await page.locator('#source').innerText(), ODD_NAME);
  },

  async 'every control has a name, and a narrow window has them all'(studio, page) {
    await studio.card('cmxskin').getByText('More options').click();
    await page.getByText('Size, length and sound').click();
    await page.getByRole('textbox', { name: 'Seed' }).last().waitFor();
    assert.doesNotMatch(
      await page.locator('body').ariaSnapshot(),
      /- (button|slider|textbox|combobox|switch|checkbox)(?! ")/,
    );
    await page.setViewportSize({ width: 380, height: 700 });
    for (const id of ['frame', 'export', 'open', 'add', 'dice', 'copy']) {
      await page.waitForFunction((name) => {
        const { left, right, bottom, width } = document.getElementById(name).getBoundingClientRect();
        return left >= 0 && width > 20 && right <= innerWidth && bottom <= innerHeight;
      }, id);
    }
  },
});
