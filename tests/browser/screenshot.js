// Takes the pictures of the editor that the docs show.
//
//     node screenshot.js FOLDER
import { startService } from '../support/service.js';
import { Editor, launchChromium } from './editor.js';
import { Player } from './player.js';

const service = await startService();
const browser = await launchChromium();
const page = await browser.newPage({
  viewport: { width: 1440, height: 900 }, colorScheme: 'dark', reducedMotion: 'reduce',
});
const editor = new Editor(page);
await page.goto(service.url);
await editor.waitForIdle();
await editor.byId('scrubber').fill('16');
await editor.byId('scrubber').blur();
await page.screenshot({ path: `${process.argv[2]}/editor.png` });
await editor.click('view-reach');
await page.waitForSelector('#mend[aria-busy=false]');
await editor.byId('scrubber').fill('30');
await editor.byId('scrubber').blur();
await page.screenshot({ path: `${process.argv[2]}/editor-reach.png` });
await editor.click('view-jump');
const player = await new Player(editor).start();
for (const [keys, frames] of [
  [['ArrowRight'], 8], [['ArrowRight', 'Space'], 40], [['ArrowRight'], 2], [['Space'], 3], [[], 30],
  [['ArrowRight', 'Space'], 24],
]) await player.hold(keys, frames);
await page.screenshot({ path: `${process.argv[2]}/editor-play.png` });
await browser.close();
await service.stop();
