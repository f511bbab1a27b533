// Extracts the Phaser game from docs/controller.md, and plays it with the keyboard in Chromium.
/* global window */
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { launchChromium } from '../browser/editor.js';
import { root } from '../support/service.js';
import { assertLike } from '../support/suite.js';
import { ask } from './languages.js';

const page = readFileSync(`${root}docs/controller.md`, 'utf8');
const character = JSON.parse(/echo '(.*?)' > hero.json/s.exec(page)[1]);
const game = /^```js\n(.*?)^```/ms.exec(page)[1];

for (const name of ['phaser3', 'phaser4']) {
  it(`the tutorial's hero runs, and jumps its height, in ${name}`, async (t) => {
    const files = {
      '': '<script src="phaser.js"></script><script type="module" src="game.js"></script>',
      'phaser.js': readFileSync(`${root}tests/conformance/node_modules/${name}/dist/phaser.js`),
      'game.js': game.replace('new Phaser.Game', 'window.game = $&'),
    };
    for (const file of ask('controller', { character, engine: 'phaser' }).files) {
      files[file.name] = file.text;
    }
    const browser = await launchChromium();
    t.after(() => browser.close());
    const tab = await browser.newPage();
    await tab.route('**', (route) => {
      const path = new URL(route.request().url()).pathname.slice(1);
      const contentType = path ? 'text/javascript' : 'text/html';
      route.fulfill({ body: files[path] ?? '', contentType });
    });
    await tab.goto('http://localhost/');

    await tab.waitForFunction(() => {
      const world = window.game?.scene.scenes[0]?.physics?.world;
      window.body = world?.colliders.getActive()[0]?.object1.body;
      return window.body?.blocked.down;
    });
    await tab.evaluate(() => {
      window.peak = 0;
      window.body.world.on('worldstep', () => {
        window.peak = Math.max(window.peak, 400 - window.body.bottom);
      });
    });
    await tab.keyboard.down('ArrowLeft');
    await tab.keyboard.down('Space');
    await tab.waitForFunction(() => window.peak > 1 && window.body.blocked.down);
    const [peak, x] = await tab.evaluate(() => [window.peak, window.body.x]);
    assertLike([peak, x < 350], [character.jump.height, true]);
  });
}
