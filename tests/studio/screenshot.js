// Usage: node screenshot.js FILE.png
// The studio at work on its own picture, for the gallery.
import { Session, launchBrowser } from './session.js';

const browser = await launchBrowser();
const studio = await Session.start(browser, [], { width: 1440, height: 860 });
const { page } = studio;
await studio.settled();
await studio.thumbnailsDrawn();
await studio.button('Vaporwave').click();
await studio.button('Animate').click();
await studio.card('Vaporwave').locator('.title').click();
await studio.addStage('pixelsort');
await studio.control('pixelsort', 'preset').getByRole('combobox').selectOption('drip');
await page.mouse.click(...(await studio.onPicture(0.5, 0.14)));
await page.keyboard.type('Wish you were here');
await page.keyboard.press('Enter');
for (const key of '[[[[') await page.keyboard.press(key);
await studio.card('lolcaption').locator('.title').click();
await studio.control('pixelsort', 'amount').getByRole('combobox').selectOption('~sine');
await page.getByRole('group', { name: 'Caption' }).hover();
await page.getByRole('group', { name: 'Caption' }).focus();
await studio.card('lolcaption').locator('.title').click();
await studio.settled();
await page.screenshot({ path: process.argv[2] });
await studio.stop();
await browser.close();
