// Requests whose replies, between them, have every member that advanced moves, doors, platforms and
// rooms add. The character rises 48 and clears a gap of 90.
import { box } from '../tiled/maps.js';

const character = { jump: { height: 48, apex_time: 0.4 }, run_speed: 100, body: [10, 20] };

/**
 * A room whose doors and platform are guessed. The red key hangs in the air before its door. The
 * platform crosses a gap of 200. The blue key lies behind its own door, and so does the exit.
 */
const guessed = {
  character,
  level: {
    solids: [box(0, -10, 200, 10), box(400, -10, 200, 10)],
    markers: [
      box(15, 0, 10, 20, { name: 'Player' }),
      box(60, 45, 8, 8, { name: 'Key', properties: { colour: 'red' } }),
      box(120, 0, 8, 150, { name: 'Door', properties: { lock: 'red' } }),
      box(205, -8, 40, 8, {
        name: 'Lift', properties: { speed: 80, loop: true }, paths: { route: [[375, -4]] },
      }),
      box(480, 0, 8, 150, { name: 'Door', properties: { lock: 'blue' } }),
      box(520, 0, 8, 8, { name: 'Key', properties: { colour: 'blue' } }),
      box(430, 0, 8, 8, { name: 'Coin' }),
      box(40, 0, 8, 8, { name: 'Elevator' }),
      box(580, 0, 8, 20, { name: 'Exit' }),
    ],
    rooms: [box(0, -10, 600, 160, { name: 'Hall' })],
  },
  goals: 'Coin',
  exit: 'Exit',
};

/** A request whose character has every move, in a level with these solids. */
const agileIn = (...solids) => ({
  character: {
    ...character,
    wall_slide_speed: 40,
    wall_jump: { velocity: 240, horizontal_speed: 100, lock_time: 0.15 },
    dash: { speed: 300, duration: 0.2 },
    drop_through: true,
    ledge_grab: 8,
  },
  level: { solids },
  start: [-20, 0],
});

const FLOOR = box(-100, -10, 100, 10);

/** Requests to /reach. After the guessed room come a wide gap, a shaft and a one-way floor. */
export const advancedSearches = [
  guessed,
  { ...agileIn(FLOOR, box(150, -10, 100, 10)), exit: [240, 1] },
  { ...agileIn(FLOOR, box(-70, 0, 20, 150), box(0, 0, 100, 150)), exit: [90, 151] },
  {
    ...agileIn({ ...FLOOR, one_way: true }, box(-100, -90, 100, 10), box(-110, -90, 10, 120),
      box(0, -90, 10, 120), box(-110, 30, 120, 10)),
    exit: [-20, -79],
  },
];

/** Requests to /play. */
export const advancedPlays = [
  { ...guessed, inputs: { frames: 60, stick: 1, jump: true } },
  {
    ...agileIn(FLOOR, box(0, 0, 100, 150)),
    inputs: [{ frames: 20, stick: 1, jump: true }, { stick: 1 }, { frames: 5, jump: true },
      { dash: true }],
  },
  { ...agileIn(FLOOR, box(0, 0, 100, 52)), inputs: { frames: 40, stick: 1, jump: true } },
  { ...agileIn({ ...FLOOR, one_way: true }), inputs: { frames: 5, vertical: -1, jump: true } },
  {
    ...agileIn(FLOOR),
    platforms: { at: box(-90, 5, 20, 8), path: [[0, 0], [90, 0]], speed: 90, one_way: false },
    inputs: { frames: 60 },
  },
].map((request) => ({ ...request, frames: false }));
