import assert from 'node:assert/strict';
import { assertCommandGivesExport, assertNear, colorAt, runSteps } from './steps.js';

const WORDS = `it's "$5" 😎 <b>`;

/** The box round what differs from the grey ground, in the page's pixels. */
function inkOf(page) {
  return page.locator('#result').evaluate((canvas) => {
    const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    pen.drawImage(canvas, 0, 0);
    const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
    const inked = [...Array(data.length / 4).keys()].filter((i) => Math.abs(data[4 * i] - 127) > 60);
    const { left, top, width } = canvas.getBoundingClientRect();
    const xs = inked.map((i) => left + ((i % canvas.width) * width) / canvas.width);
    const ys = inked.map((i) => top + ((i / canvas.width) * width) / canvas.width);
    return { x: Math.min(...xs), y: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
  });
}

async function assertHandlesFit(studio, page, tolerance) {
  await studio.settled();
  const ink = await inkOf(page);
  await page.waitForFunction(
    ([expected, slack]) => {
      const box = document.querySelector('.shape.selected').getBoundingClientRect();
      return Object.keys(expected).every((side) => Math.abs(box[side] - expected[side]) < slack);
    },
    [ink, tolerance],
  );
}

const handle = (studio, name) => studio.pointOf(studio.page.locator(`.shape.selected ${name}`));

await runSteps(['grey.png'], {
  async 'a caption that is left empty leaves nothing'(studio, page) {
    await page.mouse.click(...(await studio.onPicture(0.5, 0.5)));
    await studio.card('lolcaption').waitFor();
    await page.keyboard.press('Escape');
    await studio.card('lolcaption').waitFor({ state: 'detached' });
    assert.ok(await studio.button('Undo').isDisabled());
  },

  async 'a click adds a caption, whose handles fit its letters'(studio, page) {
    await page.mouse.click(...(await studio.onPicture(0.4, 0.3)));
    await page.keyboard.type(WORDS);
    await page.keyboard.press('Enter');
    const [, x, y] = await studio.commandMatches(/--text "([\d.]+),([\d.]+):it.*<b>"/);
    assertNear(x, 40, 0.3);
    assertNear(y, 30, 0.3);
    await assertHandlesFit(studio, page, 16);
  },

  async 'it is dragged, sized and turned'(studio, page) {
    await studio.drag(await studio.onPicture(0.4, 0.3), await studio.onPicture(0.5, 0.6));
    const [, y, size] = await studio.commandMatches(/--text "50,(60|59\.\d|60\.\d):.*--font-size (\d+)/);
    const middle = await studio.onPicture(0.5, y / 100);
    const corner = await handle(studio, '.se');
    await studio.drag(
      corner,
      corner.map((place, axis) => middle[axis] + 1.5 * (place - middle[axis])),
    );
    await studio.commandMatches(new RegExp(`--font-size (${Math.floor(1.5 * size)}|${Math.ceil(1.5 * size)})`));
    await assertHandlesFit(studio, page, 18);
    await studio.drag(await handle(studio, '.turn'), [middle[0] + 50, middle[1] - 50 * Math.sqrt(3)]);
    await studio.commandMatches(/--angle (29|30|31)/);
  },

  async 'keys do the same, and Enter edits its words'(studio, page) {
    await page.keyboard.press('ArrowLeft');
    await studio.commandMatches(/--text "49,/);
    await page.keyboard.press('Enter');
    assert.equal(await page.getByRole('textbox', { name: 'Caption', exact: true }).inputValue(), WORDS);
    await page.keyboard.press('Shift+Enter');
    await page.keyboard.type('two');
    await page.keyboard.press('Enter');
    await studio.commandMatches(/<b>\\ntwo/);
  },

  async 'the copied command gives the exported picture'(studio) {
    await assertCommandGivesExport(studio, 'PNG');
  },

  async 'a caption keeps its share of a picture that is given another size'(studio) {
    const [, size] = await studio.commandMatches(/--font-size (\d+)/);
    await studio.choose(() => studio.button('Open').click(), 'half.png');
    await studio.commandMatches(new RegExp(`--font-size ${size / 2} `));
    await studio.button('Undo').click();
    await studio.button('Remove lolcaption').click();
  },

  async 'an overlay is dragged where it stands'(studio, page) {
    await studio.choose(() => studio.addStage('overlay'), 'logo.png');
    await page.getByRole('group', { name: 'Layer: logo.png' }).waitFor();
    await studio.drag(await studio.onPicture(0.5, 0.5), await studio.onPicture(0.25, 0.25));
    await assertHandlesFit(studio, page, 5);
    assert.deepEqual(await colorAt(page, 0.25, 0.25), [255, 0, 0]);
    await page.keyboard.press('Delete');
  },

  async 'so is an ellipse matte'(studio, page) {
    await studio.addStage('cmxskin');
    await studio.control('cmxskin', 'exposure').getByRole('slider').press('End');
    await studio.card('cmxskin').getByText('Mix and matte').click();
    await studio.button('Show it in an ellipse').click();
    await studio.drag(await studio.onPicture(0.5, 0.5), await studio.onPicture(0.7, 0.5));
    const [x, y] = await handle(studio, '.se');
    await studio.drag([x, y], [((await studio.onPicture(0.7, 0.5))[0] + x) / 2, y]);
    await studio.commandMatches(/--matte ellipse:(70|69\.9|70\.1),50,2[45][.\d]*,(60|59\.\d|60\.\d) /);
    await studio.settled();
    assert.deepEqual(await colorAt(page, 0.7, 0.5), [255, 255, 255]);
    assert.deepEqual(await colorAt(page, 0.45, 0.5), [127, 127, 127]);
  },
});
