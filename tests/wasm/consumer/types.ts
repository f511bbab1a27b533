// A user's TypeScript program. package.test.js compiles it against the package, and runs it.
import { ArcdError, createClient } from 'arcd-client';
import type { Client, OpenLevel } from 'arcd-client';
import { loadArcd } from 'arcd-client/wasm';
import hero from './hero.json' with { type: 'json' };

const grid = { rows: ['P......E', '........', '########'], tile_size: 16 };
const legend = { '#': 'solid', 'P': 'Player', 'E': 'Exit' };

const arcd = await loadArcd();
const level = await arcd.open({ grid: { ...grid, legend } });
const jump = level.sync.jump({ character: hero, origin: [8, 40], snap: 'floor' });
const spread = arcd.sync.jump({ ...hero.jump, horizontal_speed: hero.run_speed });
const [play] = level.sync.batch('play', [{ character: hero, start: [8, 32], inputs: [] }]);
const { complete } = await level.reach({ character: hero, start: [8, 32], exit: 'Exit' });
console.log(JSON.stringify([jump.end.x, spread.end.x, play instanceof ArcdError, complete]));

export async function backends(): Promise<[Client[], OpenLevel]> {
  return [[createClient(), arcd, await loadArcd({ worker: true })], level];
}

export async function mistakes() {
  // @ts-expect-error: workers have no synchronous calls
  (await loadArcd({ worker: true })).sync;
  // @ts-expect-error: an open level takes no other level
  await level.jump({ character: hero, level: { solids: [] } });
  // @ts-expect-error: no such field
  level.sync.jump({ hieght: 3 });
  // @ts-expect-error: the result is no promise
  level.sync.jump({ character: hero }).then;
  // @ts-expect-error: a Blob cannot be read synchronously
  arcd.sync.level(new Blob([]));
}
