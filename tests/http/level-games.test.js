// Compares imported levels of public games with the solids that each game's own code builds.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { runArcd } from '../support/service.js';
import { games, gamesFolder as folder, noGames as skip } from '../tiled/games.js';

const pirateOptions
  = 'solid=Terrain,Objects:crate,Enemies:shell&one_way=Platforms,Objects:palm_large';

/** The options for the games whose main entry in games.json has none. */
const GAME_OPTIONS = {
  'pirate-1': pirateOptions,
  'pirate-3': `${pirateOptions.replace('&', ',Objects:barrel&')},Objects:palm_small`,
  'jelly-1': 'solid=ground,*:spike&one_way=*:oneway,!ground',
  'phaser-industrial': 'solid=Ground:collides,!Ground:isSpike',
  'phaser-matter': 'solid=Ground:collides&hazard=Lava,Ground:isLethal',
  'arcade-dont-touch': 'solid=Platforms',
};

const sum = (list, measure) => list.reduce((total, item, i) => total + measure(item, i), 0);

function areaOf({ width, height, points, open }) {
  if (!points) return width * height;
  const twice = sum(points, ([x, y], i) => x * points.at(i - 1)[1] - y * points.at(i - 1)[0]);
  return open ? 0 : Math.abs(twice) / 2;
}

function widthOf({ width, points }) {
  const xs = points?.map(([x]) => x);
  return width ?? Math.max(...xs) - Math.min(...xs);
}

function read({ local, level }, options) {
  const fields = [...options?.split('&') ?? [], ...level ? [`level=${level}`] : []];
  const { status, stdout } = runArcd(['level', `${folder}/${local[0]}`, ...fields]);
  assert.equal(status, 0, stdout);
  return JSON.parse(stdout);
}

/** Returns whether the level's solid area and one-way length are within 1% of those expected. */
function fits({ solids }, figures) {
  const isNear = (actual, expected) => Math.abs(actual - expected) <= expected / 100;
  return isNear(sum(solids.filter((solid) => !solid.one_way), areaOf), figures.solid_area)
    && isNear(sum(solids.filter((solid) => solid.one_way), widthOf), figures.one_way_length);
}

describe('the levels of real games', () => {
  it('are guessed within 1%, except for one whose spikes are solid as well', { skip }, () => {
    const wrong = games().filter((game) =>
      ![game, game.other_reading].some((figures) => figures && fits(read(game), figures)));
    assert.deepEqual(wrong.map(({ name }) => name), ['jelly-1']);
  });

  it('can all be described with options', { skip }, () => {
    for (const game of games()) {
      assert.ok(fits(read(game, game.options ?? GAME_OPTIONS[game.name]), game), game.name);
    }
  });

  it('have a marker at their start', { skip }, () => {
    for (const game of games().filter(({ start_marker }) => start_marker)) {
      const [x, y] = game.start_marker;
      assert.ok(read(game).markers.some((marker) =>
        /player|start|spawn|hero/i.test(marker.name + marker.class)
        && Math.abs(marker.x + marker.width / 2 - x) <= marker.width / 2 + 0.5
        && Math.abs(marker.y + marker.height / 2 - y) <= marker.height / 2 + 0.5), game.name);
    }
  });
});
