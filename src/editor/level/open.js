// Getting a level into the state, and out again.
import { ArcdError } from '../../client.js';
import { arcd } from '../api.js';
import { reframe } from '../state/edit.js';
import { VIEWS } from '../state/fields.js';
import { INITIAL } from '../state/store.js';
import { findStart } from './place.js';

/** @import { Level } from '../../client.js' */
/** @import { OpenLevel, Pick, State } from '../state/store.js' */

/** A dropped folder's pictures and sounds are of no use to the service. */
const LEVEL_FILE = /\.(tmx|tmj|tsx|tsj|tx|tj|ldtk|ldtkl|json|xml)$/i;

/** Marks of a map or a project, and then of a lone LDtk level. Any of them may be named .json. */
const MAP_MARKS = [/<map\s|"(jsonVersion|layers)"\s*:/, /"layerInstances"\s*:/];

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
 * Files that the open map refers to, and newer copies of its own, join it and keep what was picked.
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
  const [name = names[0]] = MAP_MARKS.flatMap((mark) => names.filter((n) => mark.test(files[n])));
  const texts = open?.isSample ? {} : open?.files ?? {};
  const joins = Object.hasOwn(texts, name)
    || Object.values(texts).some((text) => text.includes(name));
  const all = joins ? { ...texts, ...files } : files;
  const before = open && joins ? { ...open, level: chosenLevel(open.reply) } : awaited;
  if (!before || !(joins || name === before.name)) return readLevel(name, all, { signal });
  try {
    return await readLevel(before.name, all, { ...before, signal });
  } catch (error) {
    // The picked level or layers may have gone from the file.
    if (!(error instanceof ArcdError && error.field)) throw error;
    return readLevel(before.name, all, { signal });
  }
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
