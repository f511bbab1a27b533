// Getting a level into the state, and out again.
import { arcd } from '../api.js';
import { reframe } from '../state/edit.js';
import { VIEWS } from '../state/fields.js';
import { INITIAL } from '../state/store.js';
import { findStart } from './place.js';

/** @import { Level } from '../../client.js' */
/** @import { OpenLevel, Pick, State } from '../state/store.js' */

/** A dropped folder's pictures and sounds are of no use to the service. */
const LEVEL_FILE = /\.(tmx|tmj|tsx|tsj|tx|tj|ldtk|ldtkl|json|xml)$/i;
const MAP_FILES = [/\.(ldtk|tmx|tmj)$/i, /\.ldtkl$/i, /^(?!.*tile).*\.(json|xml)$/i];

/** @type {Map<string, Pick>} */
const SAMPLE_PICKS = new Map([
  ['Ground', { role: 'solid', only: '' }],
  ['Slopes', { role: 'solid', only: '' }],
  ['Ledges', { role: 'one_way', only: '' }],
]);

/**
 * The names to send for one role.
 * @type {(picks: Map<string, Pick>, role: Pick['role']) => string[]}
 */
const namesFor = (picks, role) => [...picks].flatMap(([name, pick]) => {
  if (pick.role !== role) return [];
  const parts = pick.only.split(',').map((part) => part.trim()).filter(Boolean);
  return parts.length ? parts.map((part) => `${name}:${part}`) : [name];
});

/** Its name, if the file has several levels. @param {Level} reply */
export const chosenLevel = (reply) => (reply.levels.length > 1 ? reply.name : undefined);

/**
 * @param {string} name
 * @param {Record<string, string>} files
 * @param {{ level?: string, picks?: Map<string, Pick>, signal?: AbortSignal }} [options]
 * @returns {Promise<OpenLevel>}
 */
export async function readLevel(name, files, { level, picks, signal } = {}) {
  const layers = picks && { solid: namesFor(picks, 'solid'), one_way: namesFor(picks, 'one_way') };
  const reply = await arcd.level({ files }, { level, ...layers, signal });
  return { name, files, picks, reply };
}

/** @type {(signal?: AbortSignal) => Promise<OpenLevel>} */
export async function readSample(signal) {
  const name = 'sample.tmx';
  const response = await fetch(new URL(`../${name}`, import.meta.url), { signal });
  const files = { [name]: await response.text() };
  return { ...await readLevel(name, files, { picks: SAMPLE_PICKS, signal }), isSample: true };
}

/**
 * Tilesets and the like, dropped later, join the map that is open.
 * @type {(dropped: File[], state: State, signal: AbortSignal) => Promise<OpenLevel>}
 */
export async function readFiles(dropped, { level: open, awaited }, signal) {
  const known = dropped.filter(({ name }) => LEVEL_FILE.test(name));
  if (known.length === 0) {
    throw new Error(`${dropped[0].name} is not a Tiled or LDtk file, such as .tmx, .tmj or .ldtk`);
  }
  const files = Object.fromEntries(
    await Promise.all(known.map(async (file) => [file.name, await file.text()])));
  const names = Object.keys(files);
  const map = MAP_FILES.flatMap((pattern) => names.filter((name) => pattern.test(name))).at(0);
  if (!map && open?.files && !open.isSample) {
    const options = { level: chosenLevel(open.reply), picks: open.picks, signal };
    return readLevel(open.name, { ...open.files, ...files }, options);
  }
  const name = map ?? names[0];
  return readLevel(name, files, { ...(name === awaited?.name && awaited), signal });
}

/**
 * Puts the arcs in a level. They stay where they are if it is the one they were in, or the one
 * that a link was waiting for.
 * @type {(state: State, level: OpenLevel | null) => State}
 */
export function enter({ awaited, ...state }, level) {
  if (!level) return reframe({ ...state, level }, { origin: { x: 0, y: 0 } });
  const { name, reply } = level;
  const isSame = name === state.level?.name && reply.name === state.level.reply.name
    && reply.tile_size.height === state.level.reply.tile_size.height;
  if (isSame || name === awaited?.name) return { ...state, level };

  const frame = { cell: reply.tile_size.height, unit: 'px', y_axis: reply.y_axis };
  const next = reframe({ ...state, level }, { ...frame, origin: findStart(reply) });
  if (level.isSample) {
    for (const point of [...VIEWS.map((view) => `${view}.origin`), 'aim.target']) {
      for (const key of [`${point}.x`, `${point}.y`]) next.values[key] = INITIAL.values[key];
    }
  }
  return next;
}
