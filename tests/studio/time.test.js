import assert from 'node:assert/strict';
import { assertCommandGivesExport, assertNear, runSteps } from './steps.js';

const frameOf = async (page) => Number(await page.locator('#frame').getAttribute('data-index'));

await runSteps(['photo.jpg'], {
  async 'a clip and a song are chosen, and the scrubber has the beats'(studio, page) {
    await studio.choose(() => studio.button('Open').click(), ['clip.mov', 'song.wav']);
    await studio.commandMatches(/--audio song.wav clip.mov -o clip-bent.mp4$/);
    await page.waitForSelector('#waveform:is([data-beats="8"], [data-beats="9"])');
  },

  async 'the scrubber goes to a frame, and keys step from it'(studio, page) {
    await studio.slide(page.getByRole('slider', { name: 'Playhead' }), 0.5);
    await studio.settled();
    const frame = await frameOf(page);
    assertNear(frame, 50, 1);
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press(',');
    await studio.settled();
    assert.equal(await frameOf(page), frame + 1);
  },

  async 'a slider takes keys at the playhead'(studio, page) {
    const scrubber = page.getByRole('slider', { name: 'Playhead' });
    await studio.addStage('cmxskin');
    const hue = studio.control('cmxskin', 'hue');
    await scrubber.press('Home');
    await hue.getByRole('combobox', { name: 'How hue moves' }).selectOption('Keys at the playhead');
    await scrubber.press('End');
    await studio.settled();
    await hue.getByRole('slider').press('End');
    await studio.commandMatches(/--hue 0@0\.\.180@3\.96'/);
    await studio.slide(scrubber, 0.5);
    await studio.settled();
    assertNear(await hue.getByLabel('Hue', { exact: true }).inputValue(), 90, 3);
    await studio.button('Key at 0:03.96').click();
    await studio.settled();
    assert.equal(await frameOf(page), 99);
    assert.equal(await studio.button('Key of hue at the playhead').getAttribute('aria-pressed'), 'true');
  },

  async 'a slider follows a signal'(studio) {
    const exposure = studio.control('cmxskin', 'exposure');
    await exposure.getByRole('combobox').selectOption('~bass');
    await exposure.getByRole('slider', { name: 'exposure from' }).press('Home');
    await studio.commandMatches(/--exposure -[\d.]+\.\.[\d.]+~bass/);
  },

  async 'it plays with sound, and pauses on the exact picture'(studio, page) {
    await page.evaluate(() => {
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (...times) {
        document.body.dataset.peak = Math.max(...this.buffer.getChannelData(0)).toFixed(1);
        start.apply(this, times);
      };
    });
    await studio.button('Play').click();
    await page.waitForFunction(() => {
      const index = Number(document.getElementById('frame').dataset.index);
      return index > 12 && index < 90;
    });
    assert.equal(await page.locator('body').getAttribute('data-peak'), '0.7');
    await page.keyboard.press('Space');
    await studio.settled();
    await studio.button('Play').waitFor();
  },

  async 'the video, the GIF and the frame are those of the command'(studio) {
    for (const format of ['MP4', 'GIF', 'PNG']) await assertCommandGivesExport(studio, format);
    await studio.commandMatches(/--frame-range \d+:\d+ -o clip-bent.png$/);
  },

  async 'a long export shows its progress, and is cancelled'(studio, page) {
    await studio.choose(() => studio.button('Open').click(), 'photo.jpg');
    await studio.commandMatches(/photo.jpg/);
    await page.getByText('Size, length and sound').click();
    await page.getByLabel('Duration', { exact: true }).fill('2000');
    await studio.button('Export').click();
    await page.getByRole('radio', { name: 'MP4' }).check();
    await studio.button('Export MP4').click();
    await page.getByText(/Frame \d+ of 50000/).waitFor();
    await studio.button('Cancel').click();
    await page.getByText('Cancelled').waitFor();
  },
});
