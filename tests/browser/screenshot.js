// Takes the picture of the editor that the README shows.
//
//     node screenshot.js FILE
import { startService } from '../support/service.js';
import { Editor, launchChromium } from './editor.js';

const service = await startService();
const browser = await launchChromium();
const page = await browser.newPage({
  viewport: { width: 1440, height: 900 }, colorScheme: 'dark', reducedMotion: 'reduce',
});
const editor = new Editor(page);
await page.goto(service.url);
await editor.settled();
await editor.at('scrubber').fill('16');
await editor.at('scrubber').blur();
await page.screenshot({ path: process.argv[2] });
await browser.close();
await service.stop();
