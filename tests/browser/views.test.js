// Tests the main scenario of each view, in Chromium and in Firefox.
import assert from 'node:assert/strict';
import { after, before, it } from 'node:test';
import { assertLike, withService } from '../support/suite.js';
import { Editor, PLAIN, launchChromium, launchFirefox, linkTo } from './editor.js';
import { steps } from './maps.js';

const VIEW_SCENARIOS = {
  async 'Jump: a level, a pick, a drag, a reload and the code'(open) {
    const editor = await open(linkTo(PLAIN));
    await editor.drop({ 'steps.tmj': steps });
    await editor.set({ 'jump.origin.x': 48, 'jump.origin.y': 160, 'jump.apex_time': '0,5' });
    await editor.pick('Crates', 'solid');
    await editor.assertStatus('good', /^Lands x 144, y 112, after 0\.75 s/);
    await editor.drag('jump.apex', 0, 32 * await editor.scale());
    assertLike(await editor.number('jump.height'), 32, 1);
    await editor.assertStatus('bad', /px short/);
    await editor.click('undo');
    await editor.reload();
    await editor.assertStatus('good', /^Lands x 144, y 112/);
    assert.equal(await editor.role('Crates').inputValue(), 'solid');
    await editor.click('get-code');
    assert.match(await editor.text('code-files'), /const GRAVITY = 512;/);
  },

  async 'Bounce: loot is thrown onto the floor that it is dragged to'(open) {
    const editor = await open('');
    await editor.click('view-bounce');
    await editor.assertStatus('good', /^Arrives x 336, y 272/);
    await editor.dragTo('bounce.landing', (await editor.levelToPage('bounce'))(376, 240));
    // The slope rises 2 in 3 from x = 352, under the right edge of a body 8 wide.
    const x = 160 + await editor.number('bounce.distance');
    assertLike(x, 376, 2);
    assertLike(await editor.number('bounce.landing_height'), (x + 4 - 352) * 2 / 3, 1e-3);
    await editor.assertStatus('caution', /^Arrives.*; with Bounce count 0$/);
  },

  async 'Reach: a higher jump gains the gem, and its tightest jump opens'(open) {
    const editor = await open(linkTo({ view: 'reach' }));
    // From the island at y = 160 the head gets to 160 - 64 - 16, and the gem ends at y = 68.
    await editor.assertStatus('bad', /^5 of 6 reached; Gem is 12 px short 7 of 8 floors$/);
    await editor.set({ 'jump.height': 80 });
    await editor.assertStatus('good', /^6 of 6 reached 7 of 8 floors; just gained Gem$/);
    await editor.byId('goals').getByText('Gem').click();
    await editor.waitForIdle();
    await editor.page.locator('#route .tightest button').click();
    await editor.waitForIdle();
    await editor.assertStatus('good', /^(Lands|Makes it)/);
    assert.match(await editor.text('report'), /^A step of the route/);
  },

  async 'Aim: a shot avoids the island, and the engine settings correct it'(open) {
    const editor = await open(linkTo({
      'view': 'aim', 'aim.target.x': 330, 'aim.target.y': 260, 'aim.speed': '',
      'jump.engine.name': 'semi_implicit_euler',
    }));
    await editor.assertStatus('bad', /^Stopped by a/);
    await editor.click('aim.avoid');
    await editor.assertStatus('good', /^Hits the target x 330, y 260/);
    await editor.set({ 'aim.flight_time': 2 });
    assert.ok(!await editor.byId('aim.avoid').isChecked());
    // This integrator falls g·t·dt/2 too far. The exact launch is 84/2 - 400.
    assertLike(await editor.figure('Engine misses by'), 400 * 2 / 60 / 2);
    assert.match(await editor.text('settings-text'), /= -361\.333333$/m);
  },

  async 'Throw: the launch is dragged, and it rebounds'(open) {
    const editor = await open(linkTo({
      'view': 'throw', 'level': 'none', 'throw.speed': 200, 'throw.angle': 90, 'throw.gravity': 400,
      'throw.start_height': 0, 'throw.restitution': 0.5,
    }));
    // The object rebounds at speeds of 100, 50, 25 and 12.5. The last is under gravity / 30, so it
    // then rests.
    assertLike(await editor.figure('Lasts'), 1 + 0.5 + 0.25 + 0.125 + 0.0625);
    const [from, tip] = [await editor.handle('throw.origin'), await editor.handle('throw.launch')];
    const length = from.y - tip.y;
    await editor.drag('throw.launch', length / 2, length / 2);
    assertLike(await editor.number('throw.angle'), 45, 1);
    assertLike(await editor.figure('Velocity x'), 100, 2);
    await editor.assertStatus('good', /^Comes to rest/);
  },

  async 'Play: a held key runs the character into the wall'(open) {
    const editor = await open('');
    await editor.click('play-level');
    await editor.page.keyboard.down('ArrowLeft');
    // The sample's wall is at x = 32, and the body is 12 px wide.
    await editor.byId('run-frame').filter({ hasText: 'x 38, y 176' }).waitFor();
    await editor.page.keyboard.up('ArrowLeft');
    await editor.press('Escape');
    await editor.assertStatus('good', /^Lands/);
  },
};

for (const [name, launch] of [['Chromium', launchChromium], ['Firefox', launchFirefox]]) {
  withService(`views in ${name}`, (service) => {
    let browser;
    before(async () => (browser = await launch()));
    after(() => browser?.close());

    for (const [title, scenario] of Object.entries(VIEW_SCENARIOS)) {
      it(title, async () => {
        const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
        page.setDefaultTimeout(60_000);
        const errors = [];
        page.on('pageerror', (error) => errors.push(error.message));
        page.on('console', (entry) => entry.type() === 'error' && errors.push(entry.text()));
        try {
          await scenario(async (link) => {
            const editor = new Editor(page);
            await page.goto(`${service.url}/${link}`);
            await editor.waitForIdle();
            return editor;
          });
        } finally {
          await page.close();
        }
        assert.deepEqual(errors, []);
      });
    }
  });
}
