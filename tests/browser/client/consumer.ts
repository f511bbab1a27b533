// A sample user program. package.test.js compiles it against the installed client, and runs it.
import { ArcdError, createClient, latest, pointAt } from 'arcd-client';
import type { Character, LevelShapes } from 'arcd-client';
import hero from './hero.json' with { type: 'json' };

export async function run(url: string, map: string) {
  const arcd = createClient(url);
  const level = await arcd.level(map, { solid: ['Walls'] });
  const jump = await arcd.jump({ height: 3, apex_time: '30f', distance: 4 });
  const drop = await arcd.jump({ height: 3, apex_time: 0.5, origin: [8, 100], level });
  const bounce = await arcd.bounce({ distance: 8, duration: 4, profile: 'linear' });
  const aim = latest((signal, x: number) =>
    arcd.aim({ target: { x, y: 0 }, gravity: 10, speed: 10 }, { signal }));
  const [refused] = await arcd.batch('jump', [{ height: 3 }]);
  const shots = await arcd.batch('aim', { defaults: { target: [20, 0] }, items: [{ speed: 1 }] });
  return {
    reachable: shots.map((shot) => 'reachable' in shot && shot.reachable),
    quarter: pointAt(jump, 0.25),
    floor: drop.end.y,
    arrival: bounce.end.x,
    angles: (await aim(5))?.solutions.map((solution) => solution.angle),
    code: refused instanceof ArcdError ? refused.code : refused.path,
  };
}

/** Searches a level with a dash, and then plays the playthrough with the doors that were guessed. */
export async function prove(url: string, level: LevelShapes) {
  const arcd = createClient(url);
  const dash = { speed: 300, duration: 0.2 };
  const character = { jump: { height: 48, apex_time: 0.4 }, run_speed: 100, dash };
  const game = { character, level, exit: 'Exit' };
  const { playthrough, links, guessed, doors = [], keys = [] } = await arcd.reach(game);
  const { events, outcome } = await arcd.play({ ...game, ...guessed, inputs: playthrough.inputs });
  return {
    outcome,
    moves: playthrough.moves,
    hasDashPath: links.some(({ kind, points }) => kind === 'dash' && points),
    keys: doors.flatMap((door) => door.keys.map((index) => keys[index].name)),
    opened: events.filter(({ kind }) => kind === 'door').map(({ name }) => name),
  };
}

/** Hovers over a grid with a character that was imported from a JSON file. */
export async function hover(url: string) {
  const arcd = createClient(url);
  const legend = { '#': 'solid', '1': 'solid' };
  const grid = { rows: ['....', [0, 0, 0, 0], '####'], tile_size: 16, legend };
  const fromFile = await arcd.level('0,0\r\n0,0\r\n1,1\r\n', { legend, tile_size: 16 });
  const origin = { x: 20, y: 40 };
  const snapped = await Promise.all([{ grid }, await arcd.level({ grid }), fromFile].map((level) =>
    arcd.jump({ character: hero, level, origin, snap: 'floor' })));
  const typed: Character = { ...hero, jump: { gravity: 8, initial_velocity: 4, release: { max_speed: 1 } } };
  const refusal = await arcd.jump({ ...hero.jump, level: { grid }, origin }).catch((error) => error);
  return {
    origins: snapped.map((jump) => jump.origin),
    height: (await arcd.jump({ ...typed.jump, body: typed.body })).height,
    nearest: refusal instanceof ArcdError && refusal.nearest,
  };
}

export async function mistakes() {
  const arcd = createClient();
  // @ts-expect-error: no such field
  await arcd.jump({ hieght: 3 });
  // @ts-expect-error: no such profile
  await arcd.bounce({ profile: 'rubber' });
  // @ts-expect-error: no such way to snap
  await arcd.jump({ snap: 'wall' });
  // @ts-expect-error: no target
  await arcd.aim({ speed: 3 });
  // @ts-expect-error: an item may be an error
  (await arcd.batch('jump', [{}]))[0].path;
  // @ts-expect-error: a call may have been superseded
  (await latest((signal) => arcd.jump({}, { signal }))()).path;
}
