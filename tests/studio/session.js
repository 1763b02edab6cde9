// A running studio with its page open in headless Chromium, and what a user does there.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { load } from './packages.js';

export function launchBrowser() {
  const executablePath = process.env.CHROMIUM || execFileSync('sh', ['-c', 'command -v chromium']).toString().trim();
  const args = ['--disable-gpu', '--disable-quic', '--mute-audio'];
  return load('playwright-core').chromium.launch({ executablePath, args, chromiumSandbox: process.getuid() !== 0 });
}

export class Session {
  /** Starts bendkit-studio, from PATH, with these arguments. */
  static async start(browser, args, { width = 1440, height = 900, deviceScaleFactor = 1 } = {}) {
    const session = new Session();
    const permissions = ['clipboard-read', 'clipboard-write'];
    session.context = await browser.newContext({ viewport: { width, height }, deviceScaleFactor, permissions });
    session.page = await session.context.newPage();
    session.page.setDefaultTimeout(60000);
    session.errors = [];
    session.page.on('pageerror', (error) => session.errors.push(error.stack));
    session.began = performance.now();
    session.program = spawn('bendkit-studio', ['--no-open', ...args], { stdio: ['ignore', 'pipe', 'inherit'] });
    session.ended = once(session.program, 'exit');
    const lines = createInterface({ input: session.program.stdout })[Symbol.asyncIterator]();
    session.address = (await lines.next()).value;
    await session.page.goto(session.address, { waitUntil: 'commit' });
    return session;
  }

  /** Returns the program's exit status. */
  async stop() {
    await this.context.close();
    this.program.kill();
    return (await this.ended)[0];
  }

  /** Waits for the exact picture of what the page now has. */
  async settled() {
    await this.page.waitForSelector('body[data-ready] #frame[data-quality=exact]');
  }

  async thumbnailsDrawn() {
    await this.page.waitForSelector('#thumbnails button:last-child[data-drawn]', { state: 'attached' });
  }

  button(name, within = this.page) {
    return within.getByRole('button', { name, exact: true });
  }

  card(name) {
    return this.page.getByRole('listitem', { name, exact: true });
  }

  control(card, option) {
    return this.card(card).locator(`.control[data-option="${option}"]`);
  }

  async addStage(tool) {
    await this.button('Add stage').click();
    await this.page.keyboard.type(tool);
    await this.page.keyboard.press('Enter');
  }

  /** Presses a button that asks for files. */
  async choose(action, files) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), action()]);
    await chooser.setFiles(files);
  }

  /** The page's point at these shares of an element. */
  async pointOf(locator, across = 0.5, down = 0.5) {
    await locator.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await locator.boundingBox();
    return [x + across * width, y + down * height];
  }

  onPicture(across, down) {
    return this.pointOf(this.page.locator('#frame'), across, down);
  }

  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 4 });
    await this.page.mouse.up();
  }

  async slide(locator, share) {
    await this.page.mouse.click(...(await this.pointOf(locator, share)));
  }

  async copyCommand() {
    await this.button('Copy the command').click();
    await this.page.getByText('Copied').waitFor();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Waits until the command line matches, and returns the match. */
  async commandMatches(pattern) {
    await this.page.locator('#command', { hasText: pattern }).waitFor();
    return pattern.exec(await this.page.locator('#command').textContent());
  }

  /** Saves what a button of the export dialog gives, in the working folder. */
  async download(format, button, path) {
    await this.button('Export').click();
    if (format) await this.page.getByRole('radio', { name: format }).check();
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.page.locator(button).click()]);
    await download.saveAs(path);
    await this.button('Close').click();
  }
}
