// Usage: node screenshot.js SOUND FILE.png
// The studio at work on its own picture, for the gallery.
import { Session, launchBrowser } from './session.js';

const browser = await launchBrowser();
const studio = await Session.start(browser, [process.argv[2]], { width: 1440, height: 860 });
const { page } = studio;
await studio.settled();
await studio.thumbnailsDrawn();
await studio.button('Late show').click();
await studio.card('Late show').locator('.title').click();
await studio.addStage('pixelsort');
await studio.control('pixelsort', 'preset').getByRole('combobox').selectOption('drip');
await page.mouse.click(...(await studio.onPicture(0.5, 0.14)));
await page.keyboard.type('Wish you were here');
await page.keyboard.press('Enter');
for (const key of '[[[[') await page.keyboard.press(key);
await studio.card('lolcaption').locator('.title').click();
await studio.control('pixelsort', 'amount').getByRole('combobox').selectOption('~level');
await studio.slide(page.getByRole('slider', { name: 'Playhead' }), 0.3);
await page.getByRole('group', { name: 'Caption' }).focus();
await studio.settled();
await page.screenshot({ path: process.argv[3] });
await studio.stop();
await browser.close();
