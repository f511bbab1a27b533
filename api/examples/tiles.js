// The script of tiles.html. It paints a grid of tiles, previews a jump and a loot bounce under the
// pointer, and checks after each stroke whether the level can be finished.
import { ArcdError, createClient, latest } from '../client.js';
import { loadArcd } from '../wasm.js';

/** @import { OpenLevel, Point, ReachReply } from '../client.js' */

// To use a service in place of the module, put its address here, such as 'http://127.0.0.1:8080'.
const SERVICE = '';

const TILE = 16;
const ZOOM = 2;
const character = {
  jump: { height: 42, apex_time: 0.33, min_height: 8 }, run_speed: 110, coyote_time: 0.08,
  body: { width: 10, height: 14 },
};

/**
 * What each symbol of the grid is to arcd, and its label and colour on the page.
 * @type {Record<string, { role: string, label: string, colour: string }>}
 */
const TILES = {
  '#': { role: 'solid', label: 'Wall', colour: '#46536a' },
  '=': { role: 'one_way', label: 'Platform', colour: '#a5753f' },
  '^': { role: 'hazard', label: 'Lava', colour: '#d93b30' },
  'o': { role: 'Coin', label: 'Coin', colour: '#e0ac00' },
  'P': { role: 'Player', label: 'Player', colour: '#1f6feb' },
  'E': { role: 'Exit', label: 'Exit', colour: '#23934f' },
  '.': { role: 'none', label: 'Erase', colour: 'transparent' },
};
const legend = Object.fromEntries(Object.entries(TILES).map(([key, { role }]) => [key, role]));

const rows = [
  '..............................',
  '..............................',
  '..............................',
  '..............................',
  '............................E.',
  '...................o......####',
  '..................===.....####',
  '.......................==.####',
  '..........o....==.........####',
  '.........###.........==...####',
  '..P...##.###..............####',
  '########.#####...###...#######',
  '##############^^^###^^^#######',
  '##############################',
].map((row) => [...row]);

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
const brushes = /** @type {HTMLElement} */ (document.querySelector('fieldset'));
const verdict = /** @type {HTMLElement} */ (document.getElementById('verdict'));

let brush = '#';
/** @type {OpenLevel | undefined} */
let level;
/** @type {{ path: string, colour: string }[]} */
let arcs = [];
/** @type {ReachReply['goals']} */
let missed = [];

// Asking arcd. Everything here works the same with the service and with the module.

const arcd = SERVICE ? createClient(SERVICE) : await loadArcd({ worker: true });

/** Opens the grid as it is now, and searches it. A newer stroke aborts the search. */
const checkLevel = latest(async (signal) => {
  const opened = await arcd.open({ grid: { rows, tile_size: TILE, legend } }, { signal });
  level?.close();
  level = opened;
  const goals = rows.flat().includes('o') ? 'Coin' : undefined;
  return level.reach({ character, start: 'Player', goals, exit: 'Exit' }, { signal });
});

/** Solves the arcs from the floor that is nearest to `origin`. One that is refused is left out. */
const solveArcs = latest(async (signal, /** @type {Point} */ origin) => {
  if (!level) return [];
  const from = /** @type {const} */ ({ origin, snap: 'floor', frames: false });
  const speeds = [character.run_speed, -character.run_speed];
  const loot = { ...from, body: [4, 4], velocity: { x: 45, y: -170 }, gravity: 700, friction: 0.3 };
  const [jumps, throws] = await Promise.all([
    level.batch('jump', speeds.map((speed) => ({ ...from, character, horizontal_speed: speed })),
      { signal }),
    level.batch('throw', [{ ...loot, restitution: 0.6 }], { signal }),
  ]);
  return [...jumps, ...throws].flatMap((reply, i) => (reply instanceof ArcdError
    ? []
    : [{ path: reply.path, colour: i < jumps.length ? '#1f6feb' : '#f07c00' }]));
}, { patience: 200 });

/** @param {ReachReply} reply */
function describe({ complete, playthrough, goals }) {
  if (complete) return `This level can be finished, in ${playthrough.frames} frames.`;
  const names = new Set(goals.filter((goal) => !goal.reached).map((goal) => goal.name));
  return `This level cannot be finished: ${
    names.size ? `${[...names].join(' and ')} out of reach` : 'no run gets every coin and out'}.`;
}

async function showVerdict() {
  verdict.ariaBusy = 'true';
  try {
    const reply = await checkLevel();
    if (!reply) return; // A newer stroke has taken over.
    missed = reply.goals.filter((goal) => !goal.reached || goal.dead_end);
    verdict.textContent = describe(reply);
    verdict.className = reply.complete ? 'yes' : '';
  } catch (error) {
    if (!(error instanceof ArcdError)) throw error;
    missed = [];
    verdict.textContent = `arcd says: ${error.message}.`;
    verdict.className = '';
  }
  verdict.ariaBusy = 'false';
  draw();
}

// Drawing and painting.

function draw() {
  pen.reset();
  pen.scale(ZOOM, ZOOM);
  rows.forEach((row, y) => row.forEach((symbol, x) => {
    const inset = symbol === 'o' ? TILE / 4 : 0;
    const size = TILE - 2 * inset;
    pen.fillStyle = TILES[symbol].colour;
    pen.fillRect(x * TILE + inset, y * TILE + inset, size, symbol === '=' ? TILE / 4 : size);
  }));
  pen.lineWidth = 1.5;
  pen.strokeStyle = TILES['^'].colour;
  for (const { x, y } of missed) pen.strokeRect(x - 2, y - 2, TILE + 4, TILE + 4);
  for (const { path, colour } of arcs) {
    pen.strokeStyle = colour;
    pen.stroke(new Path2D(path));
  }
}

/** @param {Point} point */
function paint({ x, y }) {
  const [row, column] = [rows[Math.floor(y / TILE)], Math.floor(x / TILE)];
  if (!row?.[column]) return;
  // There is only one player, so painting it moves it.
  for (const other of rows) {
    if (brush === 'P' && other.includes('P')) other[other.indexOf('P')] = '.';
  }
  row[column] = brush;
}

/** @param {PointerEvent} event */
async function followPointer(event) {
  const scale = canvas.width / canvas.clientWidth / ZOOM;
  const point = { x: event.offsetX * scale, y: event.offsetY * scale };
  const isPainting = () => canvas.hasPointerCapture(event.pointerId);
  if (isPainting()) paint(point);
  else arcs = await solveArcs(point) ?? arcs;
  if (isPainting()) arcs = [];
  draw();
}

canvas.addEventListener('pointerdown', (event) => {
  canvas.setPointerCapture(event.pointerId);
  followPointer(event);
});
canvas.addEventListener('pointermove', followPointer);
canvas.addEventListener('lostpointercapture', showVerdict);

for (const [symbol, { label }] of Object.entries(TILES)) {
  const input = Object.assign(document.createElement('input'),
    { type: 'radio', name: 'brush', checked: symbol === brush, onchange: () => (brush = symbol) });
  brushes.appendChild(document.createElement('label')).append(input, ` ${label}`);
}
draw();
await showVerdict();
