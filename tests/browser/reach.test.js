// Tests the Reach view's verdict, its goals and its markers. reach-levels.js has the character.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { assertLike } from '../support/suite.js';
import { assertAccessible, linkTo, withEditor, withoutStoredFiles } from './editor.js';
import { setRole } from './game.js';
import { ldtkExternalLevels, ldtkProject, tiledMap } from './maps.js';
import {
  COIN, FLOORS, PLAYER, clickAt, corridorMap, forkMap, gapMap, levelToPage, pitMap, stepsMap,
  withHero,
} from './reach-levels.js';

async function rowsOf(editor) {
  await editor.page.waitForSelector('#levels[aria-busy=false]');
  return editor.byId('level-rows').evaluate((body) =>
    [...body.rows].map((row) => [...row.cells].map((cell) => cell.textContent).join('|')));
}

withEditor('reach', (test) => {
  test.atBothWidths('the status, route and slack match the calculated values', async (editor) => {
    await editor.drop({ 'gap.tmj': gapMap });
    await editor.assertStatus('bad', /^1 of 2 reached; Gem is 12 px short 2 of 2 floors, no exit/);
    await editor.click('goal-0');
    assert.match(await editor.text('report'), /Route to CoinThe tightest is step 1, with 12 frames/);
    await editor.set({ 'character.coyote_time': 0.1 });
    assert.match(await editor.text('route'), /^1\. Jump.*18 frames/);
    await editor.click('goal-1');
    assert.match(await editor.text('report'), /Jump to fix for GemThe jump from x [\d.]+, y 160 misses Gem by 12 px\.Open$/);

    await editor.set({ 'reach.min_slack': 19 });
    await editor.assertStatus('bad', /^0 of 2 reached.* 1 of 2 floors, with 19 frames of slack, no exit is set; just lost Coin and 1 floor$/);
    await editor.click('undo');
    await editor.assertStatus('bad', /; just gained Coin and 1 floor$/);
  }, withHero());

  test.atBothWidths('a missed exit names and draws the jump to fix', async (editor) => {
    await editor.drop({ 'steps.tmj': stepsMap });
    await editor.assertStatus('bad', /^1 of 2 reached; Exit is blocked by a jump 4 px short 1 of 3/);
    assert.match(await editor.text('goals'), /^Exit.*a jump is 4 px shortCoin.*reached$/);
    assert.match(await editor.text('blocked'),
      /^The jump from x [\d.]+, y 160 misses the floor at x 135, y 108 by 4 px\./);
    assert.ok((await editor.labels()).includes('4 px short'));
    assert.match(await editor.text('legend'), /^Jump to fix/);
    const picture = await editor.exported('svg');
    assert.match(picture, /data-arc="Jump to fix"><path d="M[\d.]+[ ,]160/);
    assert.match(picture, /<path d="M135 108L235 108"[^>]*stroke-width="8"/);

    await editor.click('open-blocked');
    await editor.assertStatus('bad', /^4 px short of the floor at x 135, y 108$/);
    await editor.click('view-reach');
    await editor.set({ 'jump.height': 54 });
    await editor.assertStatus('good', /^2 of 2 reached/);
    assert.equal(await editor.byId('blocked').count(), 0);
  }, withHero());

  test('a jump that Least slack rules out is named with its slack', async (editor) => {
    await editor.drop({ 'gap.tmj': tiledMap({ Walls: FLOORS, Things: [PLAYER, COIN] }) });
    await editor.assertStatus('bad', /^0 of 1 reached; Coin is blocked by a jump with 12 frames/);
    assert.match(await editor.text('blocked'),
      /to the floor at x [\d.]+, y 160 has 12 frames of slack, and Least slack asks for 20 /);
  }, withHero({ 'reach.min_slack': 20 }));

  test('an opening of exactly the body\'s height is a near miss', async (editor) => {
    // The feet would have to be at y = 130 exactly, and no frame of the jump is.
    await editor.drop({ 'slot.tmj': tiledMap({
      Walls: [[0, 160, 320, 32], [140, 130, 180, 30], [140, 0, 180, 114]],
      Things: [PLAYER, [290, 114, 8, 16, 'Exit']],
    }) });
    await editor.assertStatus('bad', /^0 of 1 reached; Exit is blocked by a near miss/);
    assert.match(await editor.text('blocked'), /close enough to the floor at x 135, y 130, but no/);
  }, withHero());

  test('a goal behind the exit is named, and a key press fixes it', async (editor, { open }) => {
    await editor.drop({ 'corridor.tmj': corridorMap });
    await editor.assertStatus('bad', /^1 of 2 reached; Coin is behind the exit/);
    assert.match(await editor.text('report'), /Every way to Coin touches the exit/);
    await editor.set({ 'reach.exit_mode': 'interact' });
    await editor.assertStatus('good', /^2 of 2 reached.*just gained Coin$/);
    const copy = await open(withoutStoredFiles(await editor.link()));
    await copy.assertStatus('good', /^2 of 2 reached/);
  }, withHero());

  test('goals that no single run collects need Separate runs', async (editor, { open }) => {
    await editor.drop({ 'fork.tmj': forkMap });
    const verdict = /^4 of 4 reached, but not in one run; the playthrough leaves (Coin|Gem) 3 of/;
    await editor.assertStatus('bad', verdict);
    const [, left] = verdict.exec(await editor.text('status'));
    assert.match(await editor.text('goals'), new RegExp(`^${left}x \\d+, y 154left out`));
    assert.match(await editor.text('report'), /switch on Separate runs/);

    await editor.click('reach.separate_runs');
    await editor.assertStatus('good', /^4 of 4 reached 3 of 3 floors, in 2 runs$/);
    const copy = await open(withoutStoredFiles(await editor.link()));
    await copy.assertStatus('good', /in 2 runs$/);
  }, withHero());

  test('a jump into an exit over a pit ends at the exit', async (editor) => {
    await editor.drop({ 'hole.tmj': tiledMap({
      Walls: [FLOORS[0]], Things: [PLAYER, [170, 100, 16, 40, 'Exit']],
    }) });
    await editor.assertStatus('good', /^1 of 1 reached/);
    await editor.click('open-link-1');
    await editor.assertStatus('good', /^Reaches the exit x 16[56]/);
    assert.match(await editor.text('inputs'), /touch the exit$/);
  }, withHero());

  test('a slider says what it has gained or lost while it is still held', async (editor) => {
    await editor.drop({ 'gap.tmj': gapMap });
    const { mouse } = editor.page;
    async function slideTo(label, fraction) {
      const box = await editor.page.getByLabel(`${label} slider`, { exact: true }).boundingBox();
      await mouse.move(box.x + box.width * fraction, box.y + box.height / 2, { steps: 4 });
      await editor.waitForIdle();
    }
    // The slider of height goes from 4 to 160, and that of speed from -480 to 480.
    await slideTo('Height', 0.29);
    await mouse.down();
    await slideTo('Height', 0.5);
    await editor.assertStatus('caution', /^2 of 2 reached 2 of 2 floors.*; just gained Gem$/);
    await slideTo('Height', 0.3);
    await editor.assertStatus('bad', /Gem is [\d.]+ px short 2 of 2 floors, no exit is set$/);
    await mouse.up();

    await slideTo('Run speed', 0.6);
    await mouse.down();
    await slideTo('Run speed', 0.55);
    await editor.assertStatus('bad', /; just lost Coin and 1 floor$/);
    await mouse.up();
  }, withHero());

  test('floors differ in colour and in pattern, on the stage and in the SVG', async (editor) => {
    await editor.drop({ 'pit.tmj': pitMap });
    await editor.assertStatus('bad', /^2 of 2 reached; Coin is a dead end 2 of 3 floors, 1 trap$/);
    const at = await levelToPage(editor, { x: 60, y: 96 });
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
    // The level's left edge is a wall, which keeps the feet half a body away from it.
    assert.match(picture, /data-arc="Reachable"><path d="M5 96L105 96"/);
    assert.match(picture, /data-arc="Unreachable"><path d="M5 32L45 32"[^>]*stroke-dasharray/);
    assert.match(picture, /data-arc="Trap"><path d="M[^"]{400}/);
    const command = await editor.copied(() => editor.exportAs('copy-curl'));
    const reply = JSON.parse(execFileSync('sh', ['-c', command], { stdio: 'pipe' }));
    assert.deepEqual(reply.goals.map((goal) => [goal.name, goal.dead_end]),
      [['Coin', true], ['Exit', undefined]]);
  }, withHero());

  test.atBothWidths('marker roles are saved in the permalink', async (editor, { open }) => {
    await editor.drop({ 'pit.tmj': pitMap });
    await setRole(editor, 'Pad', 'spring');
    // The pad's top is 76 under the start's floor.
    await editor.set({ 'reach.spring_height': 70 });
    await editor.assertStatus('bad', /Coin is a dead end/);
    await editor.set({ 'reach.spring_height': 90 });
    await editor.assertStatus('good', /^2 of 2 reached 2 of 3 floors$/);
    await setRole(editor, 'Coin', 'start');
    assert.equal(await editor.byId('marker-0').inputValue(), 'none');
    await editor.assertStatus('good', /^1 of 1 reached/);
    const copy = await open(withoutStoredFiles(await editor.link()));
    assert.equal(await copy.text('report'), await editor.text('report'));
    assert.equal(await copy.text('link-errors'), '');
  }, withHero());

  test.atBothWidths('the start is dragged, and a click places a marker', async (editor) => {
    await editor.drop({ 'pit.tmj': pitMap });
    await setRole(editor, 'Exit', 'none');
    const at = await levelToPage(editor, { x: 60, y: 96 });
    await editor.dragTo('reach.origin', at(220, 174));
    await editor.assertStatus('caution', /^1 of 1 reached 1 of 3 floors.*; just lost 1 floor$/);

    await editor.click('place-exit');
    await clickAt(editor, at(70, 90));
    // The pit is 80 px deep, and the jump rises 48.
    await editor.assertStatus('bad', /^1 of 2 reached; Placed exit 1 is blocked by a jump 32 px short/);
    await editor.click('place-spring');
    await clickAt(editor, at(150, 140));
    assert.match(await editor.text('markers'), /Placed spring 1x 1[45]\d(\.\d+)?, y 176/);
    await editor.assertStatus('good', /^2 of 2 reached.*just gained Placed exit 1 and 1 floor$/);

    await editor.reload();
    await editor.assertStatus('good', /^2 of 2 reached 2 of 3 floors$/);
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
  }, withHero());

  test('a chosen route is played from the start to its goal', async (editor) => {
    await editor.drop({ 'gap.tmj': gapMap });
    const at = await levelToPage(editor, { x: 20, y: 160 });
    await editor.click('play');
    await editor.click('goal-0');
    assert.equal(await editor.byId('play').getAttribute('aria-label'), 'Pause');
    await editor.byId('scrubber').press('Home');
    assert.ok(await editor.isPainted(at(20, 156), 'second', 'bodies'));
    await editor.byId('scrubber').press('End');
    assert.ok(await editor.isPainted(at(276, 156), 'second', 'bodies'));
    // The run goes from x = 20 until the body touches the coin at 275, at no more than 100 px/s.
    // Lining up for the jump may take up to 0.2 s more.
    const seconds = parseFloat(await editor.text('clock'));
    assert.ok(seconds >= 2.55 && seconds <= 2.75, String(seconds));
  }, { ...withHero(), reducedMotion: 'no-preference' });

  for (const [name, values] of Object.entries({
    'a late press': { 'character.coyote_time': 0.1, 'jump.horizontal_speed': 70 },
    'an air jump': { 'jump.horizontal_speed': 60, 'jump.events.0.time': 0.6 },
    'a run-up': { 'character.acceleration': 300, 'character.air_acceleration': 100 },
  })) {
    test(`a link with ${name} opens in the Jump view, and the hero is kept`, async (editor) => {
      await editor.drop({ 'gap.tmj': gapMap });
      await editor.click('goal-0');
      const before = await editor.snapshot();
      await editor.click('open-link-1');
      assert.equal(await editor.byId('view-jump').getAttribute('aria-pressed'), 'true');
      const shown = /^(Lands|Makes it) x (1[89]\d|2\d\d)[.\d]*, y 160/;
      await editor.assertStatus('good', shown);
      assert.match(await editor.text('inputs'), /jump/);
      await editor.reload();
      await editor.assertStatus('good', shown);
      await editor.click('view-reach');
      assert.deepEqual(await editor.snapshot(), before);

      await editor.click('view-jump');
      await editor.set({ 'jump.height': 20 });
      assert.match(await editor.text('report'), /^Constants/);
    }, withHero(values));
  }

  test.atBothWidths('each level has a table row, which updates on an edit', async (editor) => {
    const things = (row) => [['Player', 16, 16 * row - 16], ['Coin', 200, 64]];
    await editor.drop({ 'world.ldtk': ldtkProject({ Attic: 8, Cellar: 10, Hall: 9 },
      { Attic: things(8), Cellar: things(10) }) });
    // The coin ends at y = 80, and the head gets to 64 in the attic and to 96 in the cellar.
    assert.deepEqual(await rowsOf(editor),
      ['Attic|1/1|1/1|0', 'Cellar|0/1|1/1|0', 'Hall|–start guessed|1/1|0']);
    await assertAccessible(editor);
    await editor.click('visit-1');
    await editor.assertStatus('bad', /^0 of 1 reached; Coin is 16 px short/);
    await editor.set({ 'jump.height': 20 });
    assert.match((await rowsOf(editor))[0], /^Attic\|0\/1/);
    await editor.click('view-jump');
    assert.ok(await editor.byId('levels').isHidden());
  }, withHero());

  test('a level\'s row says whether its goals need more than one run', async (editor) => {
    await editor.drop({ 'fork.tmj': forkMap, 'pit.tmj': pitMap });
    const goalCells = async () => (await rowsOf(editor)).map((row) => row.split('|')[1]);
    assert.deepEqual(await goalCells(), ['4/4not in one run', '2/2dead end']);
    await editor.click('reach.separate_runs');
    assert.deepEqual(await goalCells(), ['4/4', '2/2dead end']);
  }, withHero());

  test('a search that cannot run says why, and can be fixed', async (editor) => {
    await editor.drop({ 'gap.tmj': tiledMap({
      Walls: FLOORS, Things: [[150, 100, 10, 16, 'Player'], [280, 150, 8, 8, '<b>Coin</b>']],
    }) });
    await editor.assertStatus('bad', /^Nowhere to start.*drag it to a floor/);
    for (let i = 0; i < 4; i++) await editor.byId('handle-reach.origin').press('Shift+ArrowRight');
    await editor.waitForIdle();
    await editor.assertStatus('caution', /^1 of 1 reached/);
    assert.match(await editor.text('goals'), /^<b>Coin<\/b>/);

    await editor.set({ 'jump.horizontal_speed': 0 });
    await editor.assertStatus('bad', /Run speed/);
    assert.match(await editor.text('jump.horizontal_speed-error'), /^Run speed/);
    await editor.exportAs('download-svg');
    assert.match(await editor.text('toast'), /nothing to take/);
    await editor.click('undo');
    await editor.click('level-close');
    await editor.assertStatus('muted', /^No level/);
  }, withHero());

  test('of many goals a missed exit comes first, and any can be chosen', async (editor) => {
    const coins = Array.from({ length: 120 }, (_, i) => [200 + i / 2, 150, 2, 2, 'Coin']);
    await editor.drop({ 'many.tmj': tiledMap({
      Walls: FLOORS,
      Things: [PLAYER, ...coins, [60, 76, 8, 8, 'Gem'], [60, 0, 8, 8, 'Exit'],
        [0, 0, 8, 8, 'Rope']],
    }) });
    await editor.assertStatus('bad', /^120 of 122 reached; Exit is 88 px short.*not modelled$/);
    await editor.set({ 'more-goals': 119 });
    assert.match(await editor.text('report'), /114 more….*Route to Coin/);
    assert.match(decodeURIComponent(await editor.link()), /reach\.goal=\["Coin",259\.5,150\]/);
  }, withHero());

  test('roles are guessed from whole words of a name', async (editor) => {
    const names = ['FireStarter', 'enemy_spawn', 'CoinSpawn', 'mainPlayer', 'Gems 2', 'level_end'];
    await editor.drop({ 'names.tmj': tiledMap({
      Walls: FLOORS, Things: names.map((name, i) => [16 * i, 144, 8, 16, name]),
    }) });
    const roles = editor.page.locator('#markers select');
    assert.deepEqual(await roles.evaluateAll((all) => all.map(({ value }) => value)),
      ['none', 'none', 'goal', 'start', 'goal', 'exit']);
  }, withHero());

  test('reaching any exit is enough, but it must have the exit role', async (editor) => {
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
    await editor.assertStatus('bad', /^0 of 1 reached; Exit is 88 px short/);
    await open('b.tmj', [high, 'Exit A'], [low, 'Exit B']);
    await editor.assertStatus('good', /^1 of 1 reached/);
    await open('c.tmj', [high, 'Door'], [[80, 0, 8, 8], 'Door'], [low, 'Door', 'Locked']);
    await setRole(editor, 'Door', 'exit');
    await editor.assertStatus('bad', /^0 of 2 reached; Door is 88 px short/);
    await open('d.tmj', [low, 'Door'], [high, 'Exit']);
    assert.equal(await editor.byId('marker-1').inputValue(), 'none');
  }, withHero());

  test('an edited file keeps the chosen goal, and says what it gained', async (editor) => {
    await editor.drop({ 'gap.tmj': gapMap });
    await editor.click('goal-1');
    assert.match(await editor.exported('svg'), />256<\/text>/);
    await editor.drop({ 'gap.tmj': tiledMap({
      Walls: FLOORS, Things: [[90, 150, 8, 8, 'Coin'], PLAYER, COIN, [60, 100, 8, 8, 'Gem']],
    }) });
    await editor.assertStatus('caution', /^3 of 3 reached.*just gained Gem$/);
    assert.match(await editor.text('report'), /Route to Gem/);
  }, withHero());

  test('opening a step leaves a guessed start where it is', async (editor) => {
    const Things = [[160, 100, 8, 8, 'Gem']];
    await editor.drop({ 'gap.tmj': tiledMap({ Walls: FLOORS, Things }) });
    await editor.assertStatus('caution', /the start is a guess$/);
    const start = await editor.handle('reach.origin');
    await editor.click('open-link-1');
    await editor.click('view-reach');
    assertLike(await editor.handle('reach.origin'), start);
  }, withHero());

  test('rows retry after an outage, and report missing files', async (editor, { errors }) => {
    const files = ldtkExternalLevels({ Attic: 8, Cellar: 10, Hall: 9 });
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
  }, withHero());

  test('a permalink with damaged JSON values reports each of them', async (editor) => {
    assert.equal(await editor.page.locator('#link-errors p').count(), 4);
    await editor.assertStatus('caution', /^5 of 6 reached; Gem is 12 px short.*could not be read$/);
  }, { link: linkTo({
    'view': 'reach', 'reach.markers': '{"Gem":"door"}', 'reach.placed': '[["goal",1]]',
    'reach.goal': '-1', 'reach.jump': '{',
  }) });
});
