// Generates seeded random requests to /level.
import { times } from '../support/random.js';
import { fixture } from '../tiled/imports.js';
import * as tiled from '../tiled/maps.js';

const LAYER_NAMES = ['Ground', 'Walls', 'Collision', 'Platforms', 'Background', 'Things'];
const FIXTURE_FILES = ['features.ldtk', 'features.tmj', 'features.tmx', 'companions.json'];

function randomMap(random, names) {
  const { below, chance, pick } = random;
  const cell = () => (chance(0.75) ? 0 : 1 + below(4) + below(8) * tiled.TRANSPOSE);
  const object = () => tiled.box(below(128), below(128), 1 + below(40), 1 + below(40), pick([
    {}, { rotation: below(360) }, { ellipse: true }, tiled.flag('one_way'),
    tiled.polygon([0, 0], [32, -below(32)], [32, 8]), tiled.polyline([0, 0], [16, 4], [40, 0]),
  ]));
  const layers = names.map((name) => (chance(0.7)
    ? tiled.tiles(name, times(8, () => times(8, cell)))
    : tiled.objects(name, times(below(4), object))));
  const set = tiled.tileset([
    tiled.shaped(1, tiled.box(0, 16, 0, 0, tiled.polygon([0, 0], [16, -16], [16, 0]))),
    tiled.shaped(2, tiled.box(0, 0, 16, 4, tiled.flag('one_way'))),
  ]);
  const map = tiled.encode(tiled.map(layers, { tilesets: [set] }), pick(['csv', 'zlib', 'zstd']));
  return chance(0.5) ? tiled.tmx(map) : JSON.stringify(map);
}

/** Returns [query, body] for a random map or a fixture. A few bodies are truncated. */
export function levelRequest(random) {
  const names = LAYER_NAMES.filter(() => random.chance(0.4));
  const query = ['solid', 'one_way'].filter(() => random.chance(0.25))
    .map((option) => `${option}=${random.pick([...names, ...names, 'Nothing'])}`).join('&');
  const body = random.chance(0.1) ? fixture(random.pick(FIXTURE_FILES)) : randomMap(random, names);
  return [query, random.chance(0.05) ? body.slice(0, random.below(body.length)) : body];
}
