// Tests the Reach view on levels with locked doors and moving platforms. The character rises 48 px
// and clears a gap of 90 px.
import assert from 'node:assert/strict';
import { deflateSync } from 'node:zlib';
import { box, flag, map, objects, polyline } from '../tiled/maps.js';
import { PLAIN, linkTo, withEditor } from './editor.js';

const HERO = {
  link: linkTo({
    ...PLAIN, 'view': 'reach', 'jump.height': 48, 'jump.apex_time': 0.4, 'jump.distance': '',
    'jump.horizontal_speed': 100, 'jump.body.width': 10, 'character.coyote_time': 0,
  }),
};

const mapOf = (walls, things) => JSON.stringify(map([
  objects('Walls', walls),
  objects('Things', [box(15, 144, 10, 16, { type: 'Player' }),
    box(290, 144, 8, 16, { type: 'Exit' }), ...things]),
], { width: 20, height: 12 }));

const corridorWith = (...things) => mapOf([box(0, 160, 320, 32), box(0, 0, 320, 64)], things);
const GATE = box(150, 64, 10, 96, { id: 1, type: 'Gate' });

/** A key that refers to the gate. */
const keyAt = (x) => box(x, 150, 8, 8,
  { id: 2, name: 'Brass', type: 'Key', properties: [{ name: 'opens', type: 'object', value: 1 }] });

/** A gap of 220 px, with a lift that refers to the polyline which it follows. */
const liftMap = mapOf([box(0, 160, 50, 32), box(270, 160, 50, 32)], [
  box(55, 160, 40, 8, {
    id: 1,
    type: 'Lift',
    properties: [{ name: 'track', type: 'object', value: 2 },
      { name: 'speed', type: 'float', value: 50 }],
  }),
  { id: 2, x: 75, y: 164, ...polyline([0, 0], [170, 0]) },
]);

withEditor('doors and platforms in reach', (test) => {
  test('a door is drawn, and stays shut if its key lies behind it', async (editor) => {
    await editor.drop({ 'gate.tmj': corridorWith(GATE, keyAt(200)) });
    await editor.assertStatus('bad', /^0 of 1 reached; Exit is behind a shut door/);
    assert.match(await editor.text('report'), new RegExp('Door to fix for ExitGate at x 155, y 112 '
      + 'stays shut, because Brass at x 204, y 154, which opens it, lies behind it\\.$'));
    assert.match(await editor.text('fixtures-card'), /Gate.*a guess from the markers/);
    assert.ok((await editor.labels()).includes('Stays shut'));
    assert.match(await editor.exported('svg'), /d="M150 64h10v96h-10ZM196 154L204 146L212 154L/);

    await editor.drop({ 'gate.tmj': corridorWith(GATE, keyAt(100)) });
    await editor.assertStatus('good', /^1 of 1 reached/);
  }, HERO);

  test('a key that is a goal still opens its door by its class', async (editor) => {
    await editor.drop({
      'gate.tmj': corridorWith({ ...GATE, ...flag('locked') },
        box(100, 150, 8, 8, { name: 'Gold', type: 'Key' })),
    });
    await editor.assertStatus('good', /^2 of 2 reached/);
    assert.match(await editor.text('legend'), /Door or key/);
  }, HERO);

  test('a door that has no role makes the verdict amber, and is named', async (editor) => {
    await editor.drop({ 'gate.tmj': corridorWith(GATE) });
    await editor.assertStatus('caution', /^1 of 1 reached.*a door, key or platform may be ignored/);
    assert.match(await editor.text('warnings'), /^The level has "Gate".* the search ignores them\.$/);
  }, HERO);

  test('markers that are listed by class keep their names for the search', async (editor) => {
    const items = ['Ruby', 'Opal', 'Jade', 'Onyx', 'RedKey'].map((name, i) =>
      box(i < 4 ? 40 + 20 * i : 200, 150, 8, 8, { name, type: 'Item' }));
    await editor.drop({ 'items.tmj': corridorWith({ ...GATE, name: 'RedGate' }, ...items) });
    await editor.assertStatus('bad', /^4 of 6 reached; Exit is behind a shut door/);
    assert.match(await editor.text('goals'), /Itemx 204, y 154behind a shut door/);
  }, HERO);

  test('a link that has left out the markers says so', async (_, { service, open }) => {
    const level = await service.solve('/level', corridorWith(GATE, keyAt(200)));
    delete level.markers;
    const data = deflateSync(JSON.stringify(level)).toString('base64url');
    const editor = await open(linkTo({
      'view': 'reach', 'level': 'packed', 'level.name': 'gate.tmj', 'level.data': data,
      'reach.placed': '[["start",20,160],["exit",294,152]]',
    }));
    await editor.assertStatus('caution', /^1 of 1 reached.*without the level’s markers/);
  });

  test('a route follows the ride on a moving platform', async (editor, { service }) => {
    await editor.drop({ 'lift.tmj': liftMap });
    await editor.assertStatus('good', /^1 of 1 reached/);
    assert.match(await editor.text('report'), /1\. Ridex [\d.]+, y 160/);
    assert.match(await editor.text('fixtures-card'), /Lift.*Moving platform/);

    const { guessed } = JSON.parse(await editor.exported('json'));
    const [, path] = /data-arc="Playthrough"><path d="(.*?)"/.exec(await editor.exported('svg'));
    // The feet are on the platform's top in the middle of the gap, which no jump gets to.
    assert.match(path, /L16\d(\.\d+)? 160L/);

    // The command line searches the level as /level gives it.
    const direct = await service.solve('/reach', {
      level: await service.solve('/level', liftMap),
      character: { jump: { height: 48, apex_time: 0.4 }, run_speed: 100, body: [10, 16] },
      exit: 'Exit',
    });
    assert.deepEqual([direct.complete, direct.guessed], [true, guessed]);
  }, HERO);
});
