// Tests arcd's extension in the real Tiled. The functions passed to `inTiled` run inside Tiled.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { get } from 'node:http';
import { basename } from 'node:path';
import { it } from 'node:test';
import { root, runArcd, startService } from '../support/service.js';
import { assertLike, withService } from '../support/suite.js';
import { inTiled } from './editor.js';
import { games, gamesFolder, noGames } from './games.js';
import { box, shaped, templateXml, tileset as tilesetOf, tilesetXml } from './maps.js';

const cave = readFileSync(`${root}api/examples/cave.tmx`, 'utf8');
const HERO = {
  'height': 42, 'apex_time': 0.33, 'min_height': 8, 'run_speed': 110, 'coyote_time': 0.08,
  'body.width': 10, 'body.height': 20, 'goals': 'Coin', 'exit': 'Door',
};
const properties = Object.entries(HERO).map(([name, value]) =>
  `<property name="arcd.${name}" type="${value > 0 ? 'float' : 'string'}" value="${value}"/>`);
const withHero = cave.replace(' <tileset', `<properties>${properties.join('')}</properties>$&`);

const overlaysOf = (text) => text.match(/<objectgroup [^>]*name="arcd".*?<\/objectgroup>/gs) ?? [];

/** Returns the polylines in a layer's TMX text, with their points in map coordinates. */
const linesOf = (text) => [...text.matchAll(/<object ([^>]*)>\s*<polyline points="(.*?)"/g)]
  .map(([, head, points]) => {
    const [name, x, y] = ['name', 'x', 'y'].map((key) =>
      new RegExp(` ${key}="(.*?)"`).exec(head)?.[1]);
    return {
      name,
      points: points.split(' ').map((pair) =>
        pair.split(',').map((n, i) => Number(n) + Number(i ? y : x))),
    };
  });

withService('the extension for Tiled', (service) => {
  const script = async () => (await service.send('/tiled/arcd.js')).text;

  it('calls the address that it was downloaded from, and refuses an invalid host', async () => {
    assert.ok((await script()).includes(`const SERVICE = '${service.url}';`));
    const from = (headers) => new Promise((resolve) =>
      get(`${service.url}/tiled/arcd.js`, { headers }, async (reply) =>
        resolve([reply.statusCode, (await reply.toArray()).join('')])));
    assertLike(await from({ 'Host': 'arcs.test', 'X-Forwarded-Proto': 'https' }),
      [200, /SERVICE = 'https:\/\/arcs\.test';/]);
    for (const [schemes, scheme] of
      [['https, http', 'https'], [['HTTPS', 'http'], 'https'], ['http,https', 'http']]) {
      const [, text] = await from({ 'Host': 'arcs.test', 'X-Forwarded-Proto': schemes });
      assert.ok(text.includes(`SERVICE = '${scheme}://arcs.test';`), String(schemes));
    }
    assertLike(await from({ Host: 'a\';b' }), [400, /Host header/]);
  });

  it('checks reach in one undo step, in a locked layer that the import ignores', async () => {
    const seen = await inTiled(await script(), { 'cave.tmx': withHero }, ({ tiled, map, save }) => {
      save('before.tmx');
      tiled.trigger('ArcdCheckReach');
      map.undo();
      save('undone.tmx');
      tiled.trigger('ArcdCheckReach');
      tiled.trigger('ArcdCheckReach');
      tiled.trigger('Save');
      tiled.trigger('ArcdClear');
      save('cleared.tmx');
    }, { wanted: ['before.tmx', 'undone.tmx', 'cave.tmx', 'cleared.tmx'] });
    const [before, undone, saved, cleared] = seen.files.map((text) => text.replace(/ next\w+="\d+"/g, ''));
    assert.deepEqual([seen.alerts, undone, cleared], [[], before, before]);
    assertLike(overlaysOf(saved), [/locked="1"/]);

    const names = linesOf(saved).map(({ name }) => name);
    const count = (pattern) => names.filter((name) => pattern.test(name)).length;
    assert.deepEqual([/^trap/, /^unreachable/, /^dead end/].map(count), [3, 0, 2]);
    assert.ok(count(/^[\d.]+ frames$/) > 0 && names.length > 12);
    assert.deepEqual(await service.solve('/level', saved), await service.solve('/level', before));
  });

  it('sends unsaved edits of the map and its tileset, and scrolls to a missed goal', async () => {
    const [tileset] = /<tileset.*<\/tileset>/s.exec(withHero);
    const files = {
      'cave.tmx': withHero.replace(tileset, '<tileset firstgid="1" source="rock.tsx"/>'),
      'rock.tsx': tileset.replace(' firstgid="1"', ''),
    };
    const seen = await inTiled(await script(), files, ({ tiled, map, clicks, seen: own }) => {
      const door = map.layerAt(4).objects.find(({ name }) => name === 'Door');
      door.y = -2000;
      tiled.trigger('ArcdCheckReach');
      const view = tiled.mapEditor.currentMapView;
      const before = view.center.y;
      clicks[own.issues.findIndex((text) => text.includes('Door'))]();
      const moved = view.center.y - before;
      map.tilesets[0].tile(0).setProperty('solid', false);
      tiled.trigger('ArcdCheckReach');
      return moved;
    });
    // The door's bottom is at -1976. The head rises 42 + 20 above the highest floor, at y = 32.
    // The coins are not listed as dead ends, since no exit is reached.
    assertLike(seen.issues, [/Door at \(584, -1988\) .* misses it by 1950 px$/]);
    assert.ok(seen.result < -500, `the view moved by ${seen.result}`);
    assertLike(seen.alerts, [/falls out|level with solids/]);
  });

  it('offers the properties, and shows the held and the tapped jump with them', async () => {
    const seen = await inTiled(await script(), { 'cave.tmx': cave },
      ({ tiled, map, seen: own }) => {
        tiled.trigger('ArcdShowJump');
        own.answer = false;
        tiled.trigger('ArcdCheckReach');
        const wasModified = map.modified;
        own.answer = true;
        map.selectedObjects = map.layerAt(4).objects.filter(({ name }) => name === 'Door');
        tiled.trigger('ArcdShowJump');
        tiled.trigger('Save');
        return wasModified;
      }, { wanted: ['cave.tmx'] });
    assertLike(seen, { alerts: [/Select the object/], questions: [/Add/, /Add/], result: false });
    assert.match(seen.files[0], /name="arcd.height" value="52"/);
    const peakOf = (wanted) =>
      32 - Math.min(...linesOf(seen.files[0]).find(({ name }) =>
        name === wanted).points.map(([, y]) => y));
    assertLike([peakOf('held'), peakOf('tapped')], [52, 8], 1e-3);
  });

  const check = ({ tiled }) => tiled.trigger('ArcdCheckReach');
  const PLANK = /<object id="\d" x="(\d+)" y="(\d+)" width="(\d+)" height="4"\/>/g;

  /**
   * Returns a map of 320 by 192 px with these walls and named objects, as [x, y, width, height,
   * name]. Its character rises 48 px and covers 80 px in a jump, and its body is 10 by 16 px.
   */
  function smallMap(walls, things) {
    const values = {
      'height': 48, 'apex_time': 0.4, 'run_speed': 100, 'coyote_time': 0, 'body.width': 10,
      'body.height': 16, 'exit': 'Door',
    };
    let id = 0;
    const layer = (name, boxes) => `<objectgroup name="${name}">${boxes.map(([x, y, w, h, text]) =>
      `<object id="${++id}" name="${text ?? ''}" x="${x}" y="${y}" width="${w}" height="${h}"/>`)
      .join('')}</objectgroup>`;
    return { 'small.tmx': `<map version="1.8" orientation="orthogonal" width="20" height="12"
      tilewidth="16" tileheight="16"><properties>${Object.entries(values).map(([name, value]) =>
        `<property name="arcd.${name}" value="${value}"/>`).join('')}</properties>
      ${layer('Walls', walls)}${layer('Things', things)}</map>` };
  }
  const [GROUND, PLAYER] = [[0, 160, 320, 32], [15, 144, 10, 16, 'Player']];
  const verdictsOf = ({ logs }) => logs.filter((text) => text.endsWith('goals reached'));

  it('draws the jump to fix, and names it in the message', async () => {
    // The first of two steps is 52 px high, which is 4 px more than the jump.
    const files = smallMap([GROUND, [140, 108, 180, 52], [240, 68, 80, 40]],
      [PLAYER, [290, 52, 8, 16, 'Door']]);
    const seen = await inTiled(await script(), files, ({ tiled }) => {
      tiled.trigger('ArcdCheckReach');
      tiled.trigger('Save');
    }, { wanted: ['small.tmx'] });
    assertLike([seen.alerts, verdictsOf(seen), seen.issues], [[], [/not complete, 0 of 1/],
      [/Door at \(294, 60\).* jump from \(\d+, 160\) misses the floor at \(135, 108\) by 4 px$/]]);
    const { points } = linesOf(seen.files[0]).find(({ name }) => name === 'to fix: 4 px short');
    assertLike([points[0][1], Math.min(...points.map(([, y]) => y))], [160, 112], 0.1);
    assert.equal(linesOf(seen.files[0]).filter(({ name }) => name === 'unreachable').length, 2);
  });

  it('gives the slack of a jump that min_slack rules out', async () => {
    // The jump clears a gap of 70 px with 20 px to spare, which is 12 frames.
    const files = smallMap([[0, 160, 120, 32], [190, 160, 130, 32]],
      [PLAYER, [290, 144, 8, 16, 'Door']]);
    const seen = await inTiled(await script(), files, ({ tiled, map }) => {
      map.setProperty('arcd.min_slack', 20);
      tiled.trigger('ArcdCheckReach');
    });
    assertLike(seen.issues, [/to the floor at \(1[89]\d, 160\) has only 12 frames of slack$/]);
  });

  it('names a goal behind the exit, and takes exit_mode', async () => {
    const files = smallMap([GROUND, [0, 0, 320, 128]],
      [PLAYER, [150, 128, 16, 32, 'Door'], [280, 150, 8, 8, 'Coin']]);
    const seen = await inTiled(await script(), files, ({ tiled, map }) => {
      map.setProperty('arcd.goals', 'Coin');
      tiled.trigger('ArcdCheckReach');
      map.setProperty('arcd.exit_mode', 'interact');
      tiled.trigger('ArcdCheckReach');
    });
    assertLike([seen.issues, verdictsOf(seen)],
      [[/Coin .* is behind the exit.*arcd\.exit_mode/], [/not complete, 1 of/, /: complete, 2 of/]]);
  });

  it('names a goal that the playthrough leaves, and takes separate_runs', async () => {
    // The start is on a pillar that is too high to jump back onto, with a pit on each side.
    const files = smallMap([GROUND, [130, 64, 60, 96]], [[155, 48, 10, 16, 'Player'],
      [70, 150, 8, 8, 'Coin'], [240, 150, 8, 8, 'Coin'], [8, 144, 8, 16, 'Door'],
      [304, 144, 8, 16, 'Door']]);
    const seen = await inTiled(await script(), files, ({ tiled, map }) => {
      map.setProperty('arcd.goals', 'Coin');
      tiled.trigger('ArcdCheckReach');
      map.setProperty('arcd.separate_runs', true);
      tiled.trigger('ArcdCheckReach');
    });
    assertLike([seen.issues, verdictsOf(seen)],
      [[/Coin .* no single run.*arcd\.separate_runs/], [/not complete, 4 of/, /: complete, 4 of/]]);
  });

  it('takes edges and engine', async () => {
    // The exact jump clears the step of 47.5 px. Semi-implicit Euler at 60 fps loses half a frame
    // of the launch speed of 240, which is 2 px.
    const files = smallMap([GROUND, [140, 112.5, 180, 47.5]], [PLAYER]);
    const seen = await inTiled(await script(), files, ({ tiled, map }) => {
      map.setProperty('arcd.exit', '');
      map.setProperty('arcd.edges.right', 'exit');
      tiled.trigger('ArcdCheckReach');
      map.setProperty('arcd.engine', 'semi_implicit_euler');
      tiled.trigger('ArcdCheckReach');
    });
    assertLike([seen.alerts, verdictsOf(seen), seen.issues],
      [[], [/: complete, 1 of 1/, /not complete, 0 of 1/], [/right edge .* by 1\.5 px$/]]);
  });

  /** Checks a small map once with each set of `arcd.` properties, and saves the last overlay. */
  async function checkWith(files, ...changes) {
    const seen = await inTiled(await script(), files, `({ tiled, map }) => {
      for (const values of ${JSON.stringify(changes)}) {
        for (const name in values) map.setProperty('arcd.' + name, values[name]);
        tiled.trigger('ArcdCheckReach');
      }
      tiled.trigger('Save');
    }`, { wanted: ['small.tmx'] });
    assert.deepEqual(seen.alerts, []);
    const complete = verdictsOf(seen).map((text) => text.includes(': complete'));
    return { ...seen, complete, lines: linesOf(seen.files[0]) };
  }
  const DOOR = [290, 144, 8, 16, 'Door'];

  it('takes a dash, and draws the link that uses it', async () => {
    // The body clears a gap of 90 px, and the dash adds more than 60. A dash of 0.05 s adds 32.
    const files = smallMap([[0, 160, 100, 32], [240, 160, 80, 32]], [PLAYER, DOOR]);
    const { complete, issues, lines } = await checkWith(files, {},
      { 'dash.speed': 300, 'dash.duration': 0.05 }, { 'dash.duration': 0.2 });
    assert.deepEqual(complete, [false, false, true]);
    assertLike(issues, [/misses the floor at \(235, 160\)/, /misses the floor at \(235, 160\)/]);
    const { points } = lines.find(({ name }) => /^dash/.test(name));
    assert.ok(points[0][0] <= 105 && points.at(-1)[0] >= 235, String(points));
  });

  it('takes a wall jump, a wall slide and a ledge grab', async () => {
    // The shaft is 50 px wide and 100 px deep. A ledge grab of 56 px adds that to the jump's 48.
    const files = smallMap([GROUND, [0, 0, 10, 160], [60, 60, 260, 100]],
      [PLAYER, [290, 44, 8, 16, 'Door']]);
    const { complete, lines } = await checkWith(files, {}, { ledge_grab: 56 }, {
      'ledge_grab': '', 'wall_slide_speed': 40, 'wall_jump.height': 48,
      'wall_jump.horizontal_speed': 100,
    });
    assert.deepEqual(complete, [false, true, true]);
    const { points } = lines.find(({ name }) => /wall jump/.test(name));
    assertLike([points[0][1], points.at(-1)[1]], [160, 60], 0.1);
  });

  it('takes drop_through and hazard_inset', async () => {
    // The start is on a one-way floor. Under it, spikes hang 2 px lower than the top of the head.
    const files = smallMap([GROUND], [[15, 84, 10, 16, 'Player'], DOOR]);
    files['small.tmx'] = files['small.tmx'].replace('</map>', `<objectgroup name="One way">
      <object id="8" x="0" y="100" width="320" height="4"/></objectgroup><objectgroup name="Spikes">
      <object id="9" x="150" y="110" width="20" height="36"/>
      <object id="10" x="170" y="104" width="150" height="30"/></objectgroup>$&`);
    const { complete } = await checkWith(files, { hazard_inset: 3 }, { drop_through: true },
      { hazard_inset: 0 });
    assert.deepEqual(complete, [false, true, false]);
  });

  it('names an elevator that has no role, and rides it once it has one', async () => {
    const files = smallMap([[0, 160, 50, 32], [270, 160, 50, 32]],
      [PLAYER, DOOR, [55, 160, 40, 8, 'Elevator']]);
    const { complete, issues, lines } = await checkWith(files, {}, {
      'platforms.0.at': 'Elevator', 'platforms.0.path': '[[0,0],[170,0]]', 'platforms.0.speed': 50,
    });
    assertLike([complete, issues],
      [[false, true], [/has "Elevator".* set arcd\.doors or arcd\.platforms/, /Door .* not reached/]]);
    assert.ok(lines.some(({ name }) => /^ride/.test(name)));
  });

  const withGate = (...things) => smallMap([GROUND, [0, 0, 320, 64]],
    [PLAYER, [290, 144, 8, 16, 'Flag'], [150, 64, 10, 96, 'RedGate'], ...things]);

  it('draws a door whose key lies behind it, and logs a guess that can be pasted', async () => {
    const guess = '[{"at":"RedGate","key":"RedKey"}]';
    const { complete, issues, logs, lines } = await checkWith(withGate([200, 150, 8, 8, 'RedKey']),
      { exit: 'Flag' }, { doors: '[]' }, { doors: guess });
    const shut = 'arcd: Flag at (294, 152) is not reached: RedGate at (155, 112) stays shut, '
      + 'because RedKey at (204, 154), which opens it, lies behind it';
    assertLike([complete, issues], [[false, true, false], [shut, /has "RedGate".*"RedKey"/, shut]]);
    assert.deepEqual(logs.filter((text) => text.includes('guessed')),
      [`arcd: guessed arcd.doors = ${guess}`]);
    assertLike(lines.filter(({ name }) => /^to fix/.test(name)), [{
      name: 'to fix: stays shut', points: [[150, 64], [160, 64], [160, 160], [150, 160], [150, 64]],
    }]);
  });

  it('gives each reason for which a door stays shut', async () => {
    // The head rises to y = 96, which is 12 px below the gem.
    const { complete, issues } = await checkWith(
      withGate([60, 76, 8, 8, 'Gem'], [90, 150, 8, 8, 'Coin']),
      { 'exit': 'Flag', 'doors.0.at': 'RedGate' }, { 'doors.0.key': 'Gem' },
      { 'doors.0.key': 'Coin' }, { 'doors.0.count': 2 });
    assertLike([complete, issues], [[false, false, true, false], [
      /Flag .* because it has no key$/,
      /Flag .* because Gem at \(64, 80\), which opens it, is not reached$/,
      /Gem at \(64, 80\) is not reached: the jump .* misses it by 12 px$/,
      /Flag .* because it needs 2 keys and has only 1$/,
    ]]);
  });

  it('sends the templates that a map uses, and the tilesets of those', async () => {
    // The 64-pixel platforms are tile objects. Their tile's collision shape is itself a template.
    const files = {
      'maps/cave.tmx': withHero.replace(PLANK, (_, x, y, width) => (width === '64'
        ? `<object template="../parts/a&amp;b.tx" x="${x}" y="${Number(y) + 16}"/>`
        : `<object template="long.tj" x="${x}" y="${y}"/>`)),
      'maps/long.tj': JSON.stringify({ type: 'template', object: box(0, 0, 80, 4) }),
      'parts/a&b.tx': templateXml(
        {
          tileset: { firstgid: 1, source: 'sets/wood.tsx' },
          object: box(0, 0, 64, 16, { gid: 1 }),
        }),
      'parts/sets/wood.tsx': tilesetXml(tilesetOf([shaped(0, { template: 'top.tx', x: 0, y: 0 })])),
      'parts/sets/top.tx': templateXml({ object: box(0, 0, 16, 4) }),
    };
    assertLike(await inTiled(await script(), files, check).then(({ alerts, logs }) =>
      [alerts, logs.at(-1)]), [[], /8 of 8 goals/]);
    delete files['parts/sets/wood.tsx'];
    assertLike((await inTiled(await script(), files, check)).alerts, [/missing.*wood\.tsx/]);
  });

  it('sends the project above the map, for the defaults of its classes', async () => {
    const members = [{ name: 'one_way', type: 'bool', value: true }];
    const files = {
      'maps/cave.tmx': withHero.replace('"One way"', '"Wood"')
        .replace(PLANK, (text) => text.replace(' x=', ' type="Plank" x=')),
      'game.tiled-project': JSON.stringify({
        propertyTypes: [{ name: 'Plank', type: 'class', members, useAs: ['object'] }],
      }),
    };
    assertLike((await inTiled(await script(), files, check)).logs.at(-1), /8 of 8 goals/);
  });

  it('imports each public game\'s maps as the command does', { skip: noGames }, async () => {
    // The patched script logs the reply of /level. The test then declines to add a character.
    const loggingScript = (await script()).replace('return level;', 'tiled.log(level); $&');
    function importOnly({ tiled, seen }) {
      seen.answer = false;
      tiled.trigger('ArcdCheckReach');
      return seen.logs.pop();
    }
    const maps = games().map(({ local }) => local[0]).filter((path) => !path.endsWith('.ldtk'));
    assert.ok(maps.length >= 10);
    for (const path of new Set(maps)) {
      const game = path.split('/')[0];
      const names = readdirSync(`${gamesFolder}/${game}`, { recursive: true })
        .filter((name) => /\.\w+$/.test(name)).map((name) => `${game}/${name}`);
      // Tiled 1.9 alone saved "type" as "class", which Tiled 1.8 drops when it opens the file.
      const files = Object.fromEntries([path, ...names].map((name) => [name,
        readFileSync(`${gamesFolder}/${name}`, 'utf8')
          .replace(/(<(?:object|tile) [^>]*)\bclass=/g, '$1type=').replaceAll('"class":', '"type":')]));
      const { result, alerts } = await inTiled(loggingScript, files, importOnly);
      const expected = JSON.parse(runArcd(['level', `${gamesFolder}/${path}`]).stdout);
      assert.deepEqual(alerts, [], path);
      for (const list of ['solids', 'hazards', 'ladders', 'markers']) {
        const plain = (level) => level[list].map((item) => ({ ...item, properties: undefined }));
        assert.deepEqual(plain(result), plain(expected), `${list} of ${basename(path)}`);
      }
    }
  });

  it('takes references to objects as places, and the feet of a tile by its alignment', async () => {
    const source = withHero.replace('<tileset ', '<tileset objectalignment="bottom" ')
      .replace(/name="Player".*?\/>/, 'name="Knight" gid="1" x="40" y="208" width="16" height="24"/>')
      .replace('type="string" value="Door"/>', `type="object" value="5"/>
        <property name="arcd.start" type="object" value="12"/>
        <property name="arcd.min_slack" type="object" value="0"/>`);
    const seen = await inTiled(await script(), { 'cave.tmx': source }, ({ tiled, map }) => {
      tiled.trigger('ArcdCheckReach');
      const objects = map.layerAt(4).objects;
      map.selectedObjects = objects.filter(({ name }) => name === 'Knight');
      tiled.trigger('ArcdShowJump');
      tiled.trigger('Save');
      map.layerAt(4).removeObject(objects.find(({ name }) => name === 'Door'));
      tiled.trigger('ArcdCheckReach');
    }, { wanted: ['cave.tmx'] });
    assertLike([seen.logs.some((text) => /8 of 8 goals/.test(text)), seen.alerts],
      [true, [/arcd.exit refers to the object 5, which is not in the map/]]);
    assertLike(linesOf(seen.files[0]).map(({ points }) => points[0]),
      [[40, 208], [40, 208], [40, 208], [40, 208]]);
  });

  // Tiled 1.8 has no classes for maps, and accepts any object as a point. This test simulates the
  // later versions in those two respects.
  it('reads what the map inherits from its class, and draws with Qt\'s points', async () => {
    const seen = await inTiled(`${await script()}`.replace('(function () {',
      '$& const Qt = { point: (x, y) => ({ x: x + 1000, y }) };'), { 'cave.tmx': cave },
    ({ tiled, map, own }) => {
      const inherited = {
        'arcd.height': 42, 'arcd.apex_time': 0.33,
        'arcd': { typeName: 'Hero', value: { run_speed: 110, body: { width: 10, height: 20 } } },
      };
      map.selectedObjects = map.layerAt(4).objects.filter(({ name }) => name === 'Player');
      own.activeAsset = Object.create(map, { resolvedProperties: { value: () => inherited } });
      const formats = tiled.mapFormat('json');
      own.mapFormat = () => ({ write: (_, path) => formats.write(map, path) });
      tiled.trigger('ArcdShowJump');
      tiled.trigger('Save');
    }, { wanted: ['cave.tmx'] });
    assertLike([seen.alerts, seen.questions], [[], []]);
    const { points } = linesOf(seen.files[0]).find(({ name }) => name === 'held');
    assertLike([points[0][0], 208 - Math.min(...points.map(([, y]) => y))], [1040, 42], 1e-3);
  });

  it('says how to turn on Tiled\'s JSON plugin', async () => {
    const files = {
      'cave.tmx': withHero, '.config/mapeditor.org/tiled.conf': '[Plugins]\nDisabled=libjson.so\n',
    };
    assertLike((await inTiled(await script(), files, check)).alerts, [/JSON plugin.*Preferences/]);
  });

  it('says how to start a service when there is none, and leaves the map alone', async () => {
    const stopped = await startService();
    const { text } = await stopped.send('/tiled/arcd.js');
    await stopped.stop();
    const seen = await inTiled(text, { 'cave.tmx': cave }, ({ tiled, map }) => {
      tiled.trigger('ArcdCheckReach');
      return map.modified;
    });
    assertLike(seen, { alerts: [/No arcd answers at http.*make run/], result: false });
  });
});
