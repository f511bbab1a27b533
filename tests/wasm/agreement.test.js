// Sends the same requests to the module and to the service, and compares the replies. The
// environment variable SEED chooses other requests, and SCALE multiplies their number.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { randomCharacter, randomLevel } from '../reach/levels.js';
import { levelRequest } from '../release/maps.js';
import { asForm, requestTo, routes } from '../release/requests.js';
import { advancedPlays, advancedSearches } from '../support/advanced.js';
import { savedForms } from '../support/encodings.js';
import { randomCrossing, randomFixtureLevel } from '../support/fixture-runs.js';
import { checkPlaythroughs } from '../support/playthrough.js';
import { seeded, times } from '../support/random.js';
import { randomAdvancedInputs } from '../support/runs.js';
import { root } from '../support/service.js';
import { withService } from '../support/suite.js';
import { games, gamesFolder, noGames } from '../tiled/games.js';
import { fixture } from '../tiled/imports.js';
import * as tiled from '../tiled/maps.js';
import { rawModule } from './module.js';

const seed = Number(process.env.SEED ?? 1);
const scale = Number(process.env.SCALE ?? 1);

const NUMBER = /(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)/;

/**
 * Returns the first place where two replies differ, or undefined. Their numbers may differ by 1e-12
 * of their size, and the rest of their text must be the same.
 */
function firstDifference(expected, actual) {
  const [ours, theirs] = [expected, actual].map((text) => text.split(NUMBER));
  const isNear = (a, b) => Math.abs(a - b) <= 1e-12 * Math.abs(a);
  const at = [...ours, undefined].findIndex((part, i) =>
    part !== theirs[i] && !(i % 2 && isNear(Number(part), Number(theirs[i]))));
  const around = (parts) => parts.slice(Math.max(0, at - 4), at + 2).join('').slice(-200);
  return at < 0 ? undefined : `${around(ours)} is ${around(theirs)}`;
}

it('has a comparison that notices other text and other numbers', () => {
  assert.equal(firstDifference('{"x":1.0000000000001}', '{"x":1}'), undefined);
  for (const other of ['{"x":1.00000000001}', '{"y":1}', '{"x":-1}', '{"x":1}2', '{"x":1']) {
    assert.ok(firstDifference('{"x":1}', other), other);
  }
});

// The module may block this process for longer than the service would keep an idle connection.
const FLAGS = ['--timeout', '600'];

withService('the module and the service', (service) => {
  const module = rawModule();

  /** Sends each [path, body] to both. Returns the service's replies. */
  async function compare(test, requests) {
    const replies = [];
    let identical = 0;
    // Several requests go out at once, so that the service works while this process does.
    for (let first = 0; first < requests.length; first += 4) {
      await Promise.all(requests.slice(first, first + 4).map(async ([path, body], i) => {
        const expected = await (body === undefined ? service.send(path) : service.post(path, body));
        const actual = module(path, body);
        const request = `${path} ${String(body).slice(0, 4000)}`;
        assert.equal(actual.status, expected.status, `${actual.text.slice(0, 300)}\n${request}`);
        if (actual.text === expected.text) identical++;
        else assert.equal(firstDifference(expected.text, actual.text), undefined, request);
        replies[first + i] = expected;
      }));
    }
    const accepted = replies.filter(({ status }) => status === 200).length;
    test.diagnostic(`${identical} of ${requests.length} are the same text; ${accepted} are a 200`);
    assert.ok(accepted > requests.length / 4);
    return replies;
  }

  for (const [path, { count }] of Object.entries(routes)) {
    it(`agree on ${path}, as JSON, queries, forms and batches`, async (test) => {
      const random = seeded(seed);
      const requests = times(count * scale, (i) => {
        const request = requestTo(random, path);
        return [[`${path}?${asForm(request)}`], [path, asForm(request)]][i % 10]
          ?? [path, JSON.stringify(request)];
      });
      const batches = times(count / 40 * scale, () =>
        [path, JSON.stringify(times(random.below(9), () => requestTo(random, path)))]);
      await compare(test, [...requests, ...batches]);
    });
  }

  it('agree on throws in three dimensions, with bursts, wind and rolling', async (test) => {
    const random = seeded(seed);
    const number = (low, high) => Math.round(random.between(low, high) * 100) / 100;
    const vector = (most) => times(3, () => number(-most, most));
    const burst = () => ({ count: 5, min_distance: 1, max_distance: 4, seed: random.below(1000) });
    await compare(test, times(150 * scale, () => [
      ['/bounce', { scatter: burst(), duration: number(1, 3), origin: vector(9) }],
      ['/throw', { velocity: vector(9), start_height: 1, wind: vector(2), rolling_friction: 0.4 }],
      ['/aim', { target: vector(9), wind: vector(2), speed: number(10, 30) }],
    ]).flat().map(([path, request]) => [`${path}?fps=10`, JSON.stringify(request)]));
  });

  it('agree on /play, and on /reach with doors, platforms and every move', async (test) => {
    const random = seeded(seed);
    const plays = times(400 * scale, () =>
      ({ ...randomFixtureLevel(random), inputs: randomAdvancedInputs(random, 200) }));
    const searches = times(3 * scale, () => randomCrossing(random));
    await compare(test, [
      ...[...plays, ...advancedPlays].map((request) => ['/play', JSON.stringify(request)]),
      ...[...searches, ...advancedSearches].map((request) => ['/reach', JSON.stringify(request)]),
    ]);
  });

  it('agree on /level', async (test) => {
    const random = seeded(seed);
    await compare(test, times(2000 * scale, () => levelRequest(random))
      .map(([query, file]) => [`/level?${query}`, file]));
  });

  it('agree on tile objects that are flipped, scaled and rotated', async (test) => {
    const random = seeded(seed);
    const number = (most) => Math.round(random.between(1, most) * 1000) / 1000;
    const object = () => tiled.box(number(500), number(500), number(200), number(200), {
      gid: 1 + random.below(2) + random.below(8) * tiled.TRANSPOSE,
      rotation: random.pick([0, 0, 90, number(360)]),
    });
    const tilesets = [tiled.tileset([tiled.shaped(1, tiled.box(2, 3, 9, 5))])];
    await compare(test, times(100 * scale, () => ['/level', JSON.stringify(tiled.map(
      ['Walls', 'Things'].map((name) => tiled.objects(name, times(8, object))), { tilesets }))]));
  });

  it('agree on the levels of real games', { skip: noGames }, async (test) => {
    await compare(test, games().map(({ local }) => ['/level', JSON.stringify({
      files: Object.fromEntries(local.map((file) =>
        [file, readFileSync(`${gamesFolder}/${file}`, 'utf8')])),
    })]));
  });

  it('agree on the other routes, long replies and malformed requests', async (test) => {
    await compare(test, [
      ['/engines'], ['/healthz'], ['/openapi.json'], ['/level'], ['/jump', ''], ['/jump', '{"g":'],
      ['/jump', '['.repeat(100)], ['/jump', new Uint8Array([0x7b, 0x22, 0xc0, 0x80, 0x22])],
      // The number of cells is 0 in 32 bits.
      ['/level', fixture('features.tmj').replace(/"(width|height)":\d+/g, '"$1":65536')],
      ['/jump?height=3&apex_time=4.9&fps=10000'],
      ['/jump', JSON.stringify(times(1000, (i) => ({ height: 1 + i, apex_time: 0.5 })))],
      ...['features.ldtk', 'features.tmx', 'world.json'].map((name) => ['/level', fixture(name)]),
    ]);
  });

  it('fold the case of names, and decode UTF-16 and UTF-32, in the same way', async (test) => {
    const names = { 'Straße': 'STRASSE', 'ΟΔΟΣ': 'οδος', 'Стены': 'СТЕНЫ', '𐐀ﬁ': '𐐨FI' };
    const replies = await compare(test, Object.entries(names).flatMap(([layer, selector]) => {
      const map = tiled.tmx(tiled.map([tiled.objects(layer, [tiled.box(0, 0, 16, 16)])]));
      return Object.values(savedForms(map))
        .map((bytes) => [`/level?solid=${encodeURIComponent(selector)}`, bytes]);
    }));
    for (const { body } of replies) assert.equal(body.solids?.length, 1, body.detail);
  });

  it('each replay the playthroughs that the other finds', async () => {
    const inModule = {
      async post(path, request) {
        const reply = module(path, JSON.stringify(request));
        return { ...reply, body: JSON.parse(reply.text) };
      },
      async solve(path, request) {
        const { status, text, body } = await inModule.post(path, request);
        assert.equal(status, 200, text);
        return body;
      },
    };
    const cave = {
      level: await service.solve('/level', readFileSync(`${root}api/examples/cave.tmx`)),
      character: JSON.parse(readFileSync(`${root}api/examples/hero.json`)),
      exit: 'Door',
    };
    const random = seeded(seed + 1);
    let complete = 0;
    const rooms = times(30, () =>
      ({ level: randomLevel(random), character: randomCharacter(random), goals: 'Coin' }));
    for (const request of [cave, ...advancedSearches, ...rooms]) {
      for (const [finder, player] of [[inModule, service], [service, inModule]]) {
        const reply = await finder.solve('/reach', request);
        await checkPlaythroughs(player, request, reply);
        complete += reply.complete;
      }
    }
    assert.ok(complete >= 10, `only ${complete} searches were complete`);
  });
}, FLAGS);
