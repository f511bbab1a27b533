// The Reach view. The hero rises 48 in 0.4 s and runs at 100, so that a jump on the level carries
// 80; with a body 10 wide it clears a gap of 70 with 20 to spare, which is 12 frames.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import { assertLike } from '../support/suite.js';
import { PLAIN, elsewhere, linkTo, withEditor } from './editor.js';
import { ldtkApart, ldtkProject, tiledMap } from './maps.js';

const HERO = {
  ...PLAIN, 'view': 'reach', 'jump.height': 48, 'jump.apex_time': 0.4, 'jump.distance': '',
  'jump.horizontal_speed': 100, 'jump.body.width': 10, 'character.coyote_time': 0,
};
const hero = (values) => ({ link: linkTo({ ...HERO, ...values }) });

const FLOORS = [[0, 160, 120, 32], [190, 160, 130, 32]];
const [PLAYER, COIN] = [[15, 144, 10, 16, 'Player'], [280, 150, 8, 8, 'Coin']];

/** The head gets to 160 - 48 - 16 = 96, which is 12 under the gem. */
const gap = tiledMap({ Walls: FLOORS, Things: [PLAYER, COIN, [60, 76, 8, 8, 'Gem']] });

/** The low floor is 80 under the start, and the shelf 64 above it. */
const pit = tiledMap({
  Walls: [[0, 96, 100, 96], [100, 176, 220, 16], [0, 32, 40, 8]],
  Things: [[55, 80, 10, 16, 'Player'], [280, 166, 8, 8, 'Coin'], [8, 80, 8, 16, 'Exit'],
    [120, 172, 16, 4, 'Pad']],
});

/** Where a point is on the page, by how far a cell moves the start's handle. */
async function locate(editor, start) {
  await editor.page.evaluate(() => scrollTo(0, 0));
  const from = await editor.handle('reach.origin');
  await editor.at('handle-reach.origin').press('Shift+ArrowRight');
  await editor.settled();
  const scale = ((await editor.handle('reach.origin')).x - from.x) / 16;
  await editor.click('undo');
  return (x, y) => ({ x: from.x + (x - start.x) * scale, y: from.y + (y - start.y) * scale });
}

async function clickAt(editor, { x, y }) {
  await editor.page.evaluate(() => scrollTo(0, 0));
  await editor.page.mouse.click(x, y);
  await editor.settled();
}

async function give(editor, name, role) {
  await editor.at('markers').getByLabel(name, { exact: true }).selectOption(role);
  await editor.settled();
}

async function rowsOf(editor) {
  await editor.page.waitForSelector('#levels[aria-busy=false]');
  return editor.at('level-rows').evaluate((body) =>
    [...body.rows].map((row) => [...row.cells].map((cell) => cell.textContent).join('|')));
}

withEditor('reach', (test) => {
  test.twice('the verdict, the route and its slack are the worked ones', async (editor) => {
    await editor.drop({ 'gap.tmj': gap });
    await editor.says('bad', /^1 of 2 reached; Gem is 12 px short 2 of 2 floors$/);
    assert.match(await editor.text('report'), /Route to CoinThe tightest jump is step 1, with 1(2|1\.9) frames/);
    await editor.set({ 'character.coyote_time': 0.1 });
    assert.match(await editor.text('route'), /^1\. Jump.*1(8|7\.9) frames/);
    await editor.click('goal-1');
    assert.match(await editor.text('report'), /Route to GemGem is 12 px short\. No way/);

    await editor.set({ 'reach.min_slack': 19 });
    await editor.says('bad', /^0 of 2 reached.* 1 of 2 floors, with 19 frames of slack; just lost Coin and 1 floor$/);
    await editor.click('undo');
    await editor.says('bad', /; just gained Coin and 1 floor$/);
  }, hero());

  test('a slider says what it has gained or lost while it is still held', async (editor) => {
    await editor.drop({ 'gap.tmj': gap });
    const { mouse } = editor.page;
    async function slideTo(label, share) {
      const box = await editor.page.getByLabel(`${label} slider`, { exact: true }).boundingBox();
      await mouse.move(box.x + box.width * share, box.y + box.height / 2, { steps: 4 });
      await editor.settled();
    }
    // The slider of height goes from 4 to 160, and that of speed from -480 to 480.
    await slideTo('Height', 0.29);
    await mouse.down();
    await slideTo('Height', 0.5);
    await editor.says('good', /^2 of 2 reached 2 of 2 floors; just gained Gem$/);
    await slideTo('Height', 0.3);
    await editor.says('bad', /Gem is [\d.]+ px short 2 of 2 floors$/);
    await mouse.up();

    await slideTo('Run speed', 0.6);
    await mouse.down();
    await slideTo('Run speed', 0.55);
    await editor.says('bad', /; just lost Coin and 1 floor$/);
    await mouse.up();
  }, hero());

  test('floors differ in colour and in pattern, on the stage and in the SVG', async (editor) => {
    await editor.drop({ 'pit.tmj': pit });
    await editor.says('bad', /^2 of 2 reached; Coin is a dead end 2 of 3 floors, 1 trap$/);
    const at = await locate(editor, { x: 60, y: 96 });
    const spots = { good: at(30, 96), caution: at(300, 176), bad: at(20, 32) };
    for (const [tone, spot] of Object.entries(spots)) {
      for (const other of Object.keys(spots)) {
        assert.equal(await editor.isPainted(spot, other), tone === other, `${other} on ${tone}`);
      }
    }
    const keys = await editor.page.locator('#legend path').evaluateAll((paths) =>
      paths.map((path) => `${path.getAttribute('d')} ${path.getAttribute('stroke-dasharray')}`));
    assert.equal(await editor.text('legend'), 'RouteReachableUnreachableTrap');
    assert.equal(new Set(keys).size, 4);

    const picture = await editor.exported('svg');
    assert.match(picture, /<title>2 of 2 reached; Coin is a dead end/);
    assert.match(picture, /data-arc="Reachable"><path d="M-5 96L105 96"/);
    assert.match(picture, /data-arc="Unreachable"><path d="M-5 32L45 32"[^>]*stroke-dasharray/);
    assert.match(picture, /data-arc="Trap"><path d="M[^"]{400}/);
    const command = await editor.copied(() => editor.exportAs('copy-curl'));
    const reply = JSON.parse(execFileSync('sh', ['-c', command], { stdio: 'pipe' }));
    assert.deepEqual(reply.goals.map((goal) => [goal.name, goal.dead_end]),
      [['Coin', true], ['Exit', undefined]]);
  }, hero());

  test.twice('markers take roles, which a link keeps', async (editor, { open }) => {
    await editor.drop({ 'pit.tmj': pit });
    await give(editor, 'Pad', 'spring');
    // The pad's top is 76 under the start's floor.
    await editor.set({ 'reach.spring_height': 70 });
    await editor.says('bad', /Coin is a dead end/);
    await editor.set({ 'reach.spring_height': 90 });
    await editor.says('good', /^2 of 2 reached 2 of 3 floors$/);
    await give(editor, 'Coin', 'start');
    assert.equal(await editor.at('marker-0').inputValue(), 'none');
    await editor.says('good', /^1 of 1 reached/);
    const copy = await open(elsewhere(await editor.link()));
    assert.equal(await copy.text('report'), await editor.text('report'));
    assert.equal(await copy.text('link-faults'), '');
  }, hero());

  test.twice('the start is dragged, and things are placed by a click', async (editor) => {
    await editor.drop({ 'pit.tmj': pit });
    await give(editor, 'Exit', 'none');
    const at = await locate(editor, { x: 60, y: 96 });
    await editor.dragTo('reach.origin', at(220, 174));
    await editor.says('good', /^1 of 1 reached 1 of 3 floors; just lost 1 floor$/);

    await editor.click('place-exit');
    await clickAt(editor, at(70, 90));
    await editor.says('bad', /^1 of 2 reached; Placed exit 1 is [\d.]+ px short/);
    await editor.click('place-spring');
    await clickAt(editor, at(150, 140));
    assert.match(await editor.text('markers'), /Placed spring 1x 1[45]\d(\.\d+)?, y 176/);
    await editor.says('good', /^2 of 2 reached.*just gained Placed exit 1 and 1 floor$/);

    await editor.reload();
    await editor.says('good', /^2 of 2 reached 2 of 3 floors$/);
    await editor.click('remove-0');
    await editor.page.evaluate(() => scrollTo(0, 0));
    assertLike(await editor.handle('reach.origin'), at(60, 96), 1);
    await editor.click('place-goal');
    await editor.press('Escape');
    await clickAt(editor, at(284, 170));
    assert.match(await editor.text('report'), /Route to Coin/);
    await editor.click('place-goal');
    await editor.press('Enter');
    assert.match(await editor.text('goals'), /Placed goal 1/);
  }, hero());

  test('a chosen route is played from the start to its goal', async (editor) => {
    await editor.drop({ 'gap.tmj': gap });
    const at = await locate(editor, { x: 20, y: 160 });
    await editor.click('play');
    await editor.click('goal-0');
    assert.equal(await editor.at('play').getAttribute('aria-label'), 'Pause');
    await editor.at('scrubber').press('Home');
    assert.ok(await editor.isPainted(at(20, 156), 'second', 'bodies'));
    await editor.at('scrubber').press('End');
    assert.ok(await editor.isPainted(at(284, 156), 'second', 'bodies'));
    // From 20 to 284 at no more than 100, of which the jump may be 10 slower.
    const seconds = parseFloat(await editor.text('clock'));
    assert.ok(seconds >= 2.64 && seconds <= 2.84, String(seconds));
  }, { ...hero(), reducedMotion: 'no-preference' });

  test('every route of the cave is played without a leap, and touches its goal', async (editor) => {
    const example = (name) => readFileSync(new URL(`../../api/examples/${name}`, import.meta.url));
    const faults = await editor.page.evaluate(async ([map, character]) => {
      const { createClient, pointAt } = await import('/client.js');
      const { tourOf } = await import('/editor/views/tour.js');
      const arcd = createClient(location.origin);
      const level = await arcd.level(map);
      const reply = await arcd.reach({ level, character, goals: 'Coin', exit: 'Door' });
      const links = reply.links.filter(({ jump }) => jump);
      const flights = await arcd.batch('jump', links.map(({ jump }) => ({ ...jump, level })));
      const flown = new Map(links.map((link, i) => [link, flights[i]]));
      const [width, height] = links[0].jump.body;
      return reply.goals.map((goal, index) => {
        const tour = tourOf(reply, index, flown, character.run_speed, 60);
        const moments = Array.from({ length: 1000 * tour.duration + 2 },
          (_, i) => pointAt(tour, i / 1000));
        const leaps = moments.some(({ x, y }, i) =>
          i > 0 && Math.hypot(x - moments[i - 1].x, y - moments[i - 1].y) > 1.5);
        const touches = moments.some(({ x, y }) => y > goal.y - 1
          && y - height < goal.y + goal.height + 1
          && Math.abs(x - goal.x - goal.width / 2) < (width + goal.width) / 2 + 1);
        return leaps ? 'leaps' : touches ? '' : 'misses';
      });
    }, [String(example('cave.tmx')), JSON.parse(example('hero.json'))]);
    assert.deepEqual(faults, Array(8).fill(''));
  });

  for (const [name, values] of Object.entries({
    'a late press': { 'character.coyote_time': 0.1, 'jump.horizontal_speed': 70 },
    'an air jump': { 'jump.horizontal_speed': 60, 'jump.events.0.time': 0.6 },
    'a run-up': { 'character.acceleration': 300, 'character.air_acceleration': 100 },
  })) {
    test(`a link with ${name} opens in the Jump view, and the hero stays`, async (editor) => {
      await editor.drop({ 'gap.tmj': gap });
      const before = await editor.snapshot();
      await editor.click('open-link-1');
      assert.equal(await editor.at('view-jump').getAttribute('aria-pressed'), 'true');
      const shown = /^(Lands|Makes it) x (1[89]\d|2\d\d)[.\d]*, y 160/;
      await editor.says('good', shown);
      assert.match(await editor.text('inputs'), /jump/);
      await editor.reload();
      await editor.says('good', shown);
      await editor.click('view-reach');
      assert.deepEqual(await editor.snapshot(), before);

      await editor.click('view-jump');
      await editor.set({ 'jump.height': 20 });
      assert.match(await editor.text('report'), /^Constants/);
    }, hero(values));
  }

  test.twice('each level of a project has a row, which follows the hero', async (editor) => {
    const things = (row) => [['Player', 16, 16 * row - 16], ['Coin', 200, 64]];
    await editor.drop({ 'world.ldtk': ldtkProject({ Attic: 8, Cellar: 10, Hall: 9 },
      { Attic: things(8), Cellar: things(10) }) });
    // The coin ends at y = 80, and the head gets to 64 in the attic and to 96 in the cellar.
    assert.deepEqual(await rowsOf(editor),
      ['Attic|1/1|1/1|0', 'Cellar|0/1|1/1|0', 'Hall|–start guessed|1/1|0']);
    await editor.page.evaluate(axe.source);
    assert.deepEqual(await editor.page.evaluate(async () =>
      (await window.axe.run({ preload: false })).violations.map(({ id }) => id)), []);
    await editor.click('visit-1');
    await editor.says('bad', /^0 of 1 reached; Coin is 16 px short/);
    await editor.set({ 'jump.height': 20 });
    assert.match((await rowsOf(editor))[0], /^Attic\|0\/1/);
    await editor.click('view-jump');
    assert.ok(await editor.at('levels').isHidden());
  }, hero());

  test('what cannot be searched says why, and can be mended', async (editor) => {
    await editor.drop({ 'gap.tmj': tiledMap({
      Walls: FLOORS, Things: [[150, 100, 10, 16, 'Player'], [280, 150, 8, 8, '<b>Coin</b>']],
    }) });
    await editor.says('bad', /^Nowhere to start.*drag it to a floor/);
    for (let i = 0; i < 4; i++) await editor.at('handle-reach.origin').press('Shift+ArrowRight');
    await editor.settled();
    await editor.says('good', /^1 of 1 reached/);
    assert.match(await editor.text('goals'), /^<b>Coin<\/b>/);

    await editor.set({ 'jump.horizontal_speed': 0 });
    await editor.says('bad', /Run speed/);
    assert.match(await editor.text('jump.horizontal_speed-error'), /^Run speed/);
    await editor.exportAs('download-svg');
    assert.match(await editor.text('toast'), /nothing to take/);
    await editor.click('undo');
    await editor.click('level-close');
    await editor.says('muted', /^No level/);
  }, hero());

  test('of many goals a missed exit comes first, and any can be chosen', async (editor) => {
    const coins = Array.from({ length: 120 }, (_, i) => [200 + i / 2, 150, 2, 2, 'Coin']);
    await editor.drop({ 'many.tmj': tiledMap({
      Walls: FLOORS,
      Things: [PLAYER, ...coins, [60, 76, 8, 8, 'Gem'], [60, 0, 8, 8, 'Exit'],
        [0, 0, 8, 8, 'Lift']],
    }) });
    await editor.says('bad', /^120 of 122 reached; Exit is 88 px short.*not modelled$/);
    await editor.set({ 'more-goals': 119 });
    assert.match(await editor.text('report'), /114 more….*Route to Coin/);
    assert.match(decodeURIComponent(await editor.link()), /reach\.goal=\["Coin",259\.5,150\]/);
  }, hero());

  test('roles are guessed from whole words of a name', async (editor) => {
    const names = ['FireStarter', 'enemy_spawn', 'CoinSpawn', 'mainPlayer', 'Gems 2', 'level_end'];
    await editor.drop({ 'names.tmj': tiledMap({
      Walls: FLOORS, Things: names.map((name, i) => [16 * i, 144, 8, 16, name]),
    }) });
    const roles = editor.page.locator('#markers select');
    assert.deepEqual(await roles.evaluateAll((all) => all.map(({ value }) => value)),
      ['none', 'none', 'goal', 'start', 'goal', 'exit']);
  }, hero());

  test('any exit will do, but only one that is shown as an exit', async (editor) => {
    const [high, low] = [[60, 0, 8, 8], [280, 144, 8, 16]];
    /** Each marker is [box, class, name]. */
    async function open(file, ...markers) {
      const map = JSON.parse(tiledMap({
        Walls: FLOORS, Things: [PLAYER, ...markers.map(([box, kind]) => [...box, kind])],
      }));
      for (const [i, [, , name]] of markers.entries()) map.layers[1].objects[i + 1].name = name;
      await editor.drop({ [file]: JSON.stringify(map) });
    }
    await open('a.tmj', [low, 'PatrolEnd'], [high, 'Exit']);
    await editor.says('bad', /^0 of 1 reached; Exit is 88 px short/);
    await open('b.tmj', [high, 'Exit A'], [low, 'Exit B']);
    await editor.says('good', /^1 of 1 reached/);
    await open('c.tmj', [high, 'Door'], [[80, 0, 8, 8], 'Door'], [low, 'Door', 'Locked']);
    await give(editor, 'Door', 'exit');
    await editor.says('bad', /^0 of 2 reached; Door is 88 px short/);
    await open('d.tmj', [low, 'Door']);
    assert.equal(await editor.at('marker-1').inputValue(), 'none');
  }, hero());

  test('an edited file keeps the chosen goal, and says what it gained', async (editor) => {
    await editor.drop({ 'gap.tmj': gap });
    await editor.click('goal-1');
    assert.match(await editor.exported('svg'), />256<\/text>/);
    await editor.drop({ 'gap.tmj': tiledMap({
      Walls: FLOORS, Things: [[90, 150, 8, 8, 'Coin'], PLAYER, COIN, [60, 100, 8, 8, 'Gem']],
    }) });
    await editor.says('good', /^3 of 3 reached.*just gained Gem$/);
    assert.match(await editor.text('report'), /Route to Gem/);
  }, hero());

  test('opening a step leaves a guessed start where it is', async (editor) => {
    const Things = [[160, 100, 8, 8, 'Gem']];
    await editor.drop({ 'gap.tmj': tiledMap({ Walls: FLOORS, Things }) });
    await editor.says('caution', /the start is a guess$/);
    const start = await editor.handle('reach.origin');
    await editor.click('open-link-1');
    await editor.click('view-reach');
    assertLike(await editor.handle('reach.origin'), start);
  }, hero());

  test('rows wait out an outage, and name files not dropped', async (editor, { errors }) => {
    const files = ldtkApart({ Attic: 8, Cellar: 10, Hall: 9 });
    delete files['Cellar.ldtkl'];
    let failures = 0;
    await editor.page.route(/level=Hall/,
      (route) => (failures++ ? route.continue() : route.abort()));
    await editor.drop(files);
    const rows = ['Attic|–start guessed|1/1|0', 'Cellar|file not dropped',
      'Hall|–start guessed|1/1|0'];
    assert.deepEqual(await rowsOf(editor), rows);
    assert.match(errors.pop(), /ERR_FAILED/);
    await editor.click('visit-1');
    assert.deepEqual(await rowsOf(editor), rows);
  }, hero());

  test('a link whose lists are damaged says so', async (editor) => {
    assert.equal(await editor.page.locator('#link-faults p').count(), 4);
    await editor.says('bad', /^5 of 6 reached; Gem is 12 px short/);
  }, { link: linkTo({
    'view': 'reach', 'reach.markers': '{"Gem":"door"}', 'reach.placed': '[["goal",1]]',
    'reach.goal': '-1', 'reach.jump': '{',
  }) });
});
