// Writes a state as the fragment of a URL, and reads it back. A small level is packed into the
// fragment too. People keep these links, so the format must stay readable: see "Links" in
// docs/editor.md.
import { ROLES, noPicks } from '../level/picks.js';
import { SAMPLE } from '../level/project.js';
import { loadProject } from '../level/storage.js';
import { convertCoordinates, edit, pointOf } from './edit.js';
import { ENGINES, engineOf } from './engines.js';
import { FIELDS, VIEWS, isFlag, isOptional, rangeErrorOf } from './fields.js';
import { INITIAL } from './store.js';

/** @import { Level } from '../../client.js' */
/** @import { Picks } from '../level/picks.js' */
/** @import { Project } from '../level/project.js' */
/** @import { Field } from './field-types.js' */
/** @import { State, Values } from './store.js' */

/**
 * The longest packed level, in characters. Browsers accept longer URLs, but mail and chat programs
 * often do not.
 */
const MAX_PACKED_LENGTH = 16_000;

/** @type {(data: BlobPart, stream: CompressionStream | DecompressionStream) => Response} */
const pipe = (data, stream) => new Response(new Blob([data]).stream().pipeThrough(stream));

/**
 * Encodes a level as JSON, then zlib, then base64url. Resolves to undefined if it is too long.
 * @param {Level} level
 */
async function encodeLevel(level) {
  const bytes = await pipe(JSON.stringify(level), new CompressionStream('deflate')).arrayBuffer();
  if (bytes.byteLength * 4 / 3 > MAX_PACKED_LENGTH) return undefined;
  const base64 = btoa(String.fromCharCode(...new Uint8Array(bytes)));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/**
 * Packs a /level reply as text for a permalink. Layer parts and options are left out, since they
 * are useless without the files. If the text is too long, the markers are left out too. Resolves to
 * undefined if it is still too long.
 * @param {Level} level
 */
export async function packLevel(level) {
  const layers = level.layers.map((layer) => ({ ...layer, parts: undefined }));
  const stripped = { ...level, layers, options: undefined };
  return await encodeLevel(stripped) ?? encodeLevel({ ...stripped, markers: undefined });
}

/**
 * Checks the parts of a level that the page itself reads. The service checks the rest. It may throw
 * if one of them is missing.
 * @param {any} level
 */
function isLevel(level) {
  /** @param {any} box */
  const isBox = (box) => [box.x, box.y, box.width, box.height].every(Number.isFinite);
  /** @param {any} solid */
  const isSolid = (solid) => ('points' in solid
    ? solid.points.every((/** @type {any} */ [x, y]) => Number.isFinite(x + y))
    : isBox(solid));
  return isBox(level.bounds) && level.solids.every(isSolid);
}

/**
 * Decodes the text that packLevel made.
 * @param {string} text
 * @returns {Promise<Level | undefined>} Undefined if the text is damaged or too long.
 */
async function unpackLevel(text) {
  if (text.length > MAX_PACKED_LENGTH) return undefined;
  try {
    const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    const level = await pipe(bytes, new DecompressionStream('deflate')).json();
    return isLevel(level) ? level : undefined;
  } catch {
    return undefined;
  }
}

const LINK_VERSION = '1';

/**
 * Returns the `level` parameters. `isRead` says that `project.packed` is up to date.
 * @type {(project: Project | null, isRead: boolean) => Record<string, string | undefined>}
 */
function levelParams(project, isRead) {
  if (!project || project.isSample) return { level: project ? 'sample' : 'none' };
  const data = isRead ? project.packed : undefined;
  return {
    'level': data ? 'packed' : 'omitted',
    'level.name': project.name,
    'level.level': project.level,
    'level.id': project.id,
    'level.data': data,
  };
}

/**
 * Returns the `level.pick` values. A single empty string means that nothing is picked, whereas no
 * values mean that the service should guess.
 * @type {(picks?: Picks) => string[]}
 */
function formatPicks(picks) {
  if (!picks || picks === SAMPLE.picks) return [];
  const texts = Object.entries(picks)
    .flatMap(([role, selectors]) => selectors.map((selector) => `${role}|${selector}`));
  return texts.length ? texts : [''];
}

/**
 * Writes a state as a URL fragment, including the "#". Every field is written, so that the link
 * keeps its meaning if the editor's defaults change.
 * @param {State} state
 * @returns {{ fragment: string, isComplete: boolean }} `isComplete` is false if the level was left
 *   out.
 */
export function writePermalink({ view, values, project, readFrom }) {
  const params = new URLSearchParams({ v: LINK_VERSION, view });
  for (const [key, value] of Object.entries(values)) params.set(key, String(value ?? ''));
  for (const [key, text] of Object.entries(levelParams(project, project === readFrom))) {
    if (text) params.set(key, text);
  }
  for (const text of formatPicks(project?.picks)) params.append('level.pick', text);
  return { fragment: `#${params}`, isComplete: params.get('level') !== 'omitted' };
}

/** @type {(field: Field, text: string) => boolean} */
function isValidJson({ isValid }, text) {
  try {
    return isValid?.(JSON.parse(text)) ?? false;
  } catch {
    return false;
  }
}

/**
 * Returns whether a parameter's text is a valid value for the field.
 * @type {(field: Field, text: string) => boolean}
 */
function isValidText(field, text) {
  if (text === '') return isOptional(field);
  if (field.isValid) return isValidJson(field, text);
  if (isFlag(field)) return /^(true|false)$/.test(text);
  if (field.choices) return Object.hasOwn(field.choices, text);
  if (!field.kind) return ENGINES.has(text);
  return Number.isFinite(Number(text)) && !rangeErrorOf(field.key, Number(text));
}

/** @type {(field: Field, text: string) => Values[string]} */
function parseValue(field, text) {
  if (text === '') return null;
  return isFlag(field) ? text === 'true' : field.kind ? Number(text) : text;
}

/**
 * Returns the values to apply on top of the defaults. It appends a message to `errors` for each
 * parameter that is unknown or invalid.
 * @type {(params: URLSearchParams, errors: string[]) => Values}
 */
function readChanges(params, errors) {
  /** @type {Values} */
  const changes = {};
  for (const { key, ifOmitted } of FIELDS.values()) {
    if (ifOmitted !== undefined) changes[key] = ifOmitted;
  }
  for (const [key, text] of params) {
    if (/^(v|view|level(\.(name|data|level|layer|pick|id))?)$/.test(key)) continue;
    const field = FIELDS.get(key);
    const value = field && isValidText(field, text) ? parseValue(field, text) : undefined;
    if (value === undefined) errors.push(`Could not use ${key}=${text} from the link.`);
    else if (value !== INITIAL.values[key] || key in changes) changes[key] = value;
  }
  return changes;
}

/**
 * Reads the view and the field values, and fills in those that the link omits.
 * @type {(params: URLSearchParams, errors: string[]) => State}
 */
function readValues(params, errors) {
  const view = VIEWS.find((name) => name === params.get('view')) ?? INITIAL.view;
  const state = edit({ ...INITIAL, view }, readChanges(params, errors));
  const { values } = state;
  if (!params.has('engine_fps') && engineOf(state)?.fps) values.engine_fps = values.fps;
  // If the link has a take-off point but omits the throw, clearance or spring fields, their
  // defaults are scaled to its cell size and moved to that point.
  const system = { cell: Number(values.cell), y_axis: String(values.y_axis) };
  const fitted
    = convertCoordinates(INITIAL, { ...system, origin: pointOf(state, 'jump.origin') }).values;
  for (const key of Object.keys(values).filter((name) => /^throw\.|clearance|spring/.test(name))) {
    if (params.has('jump.origin.x') && !params.has(key)) values[key] = fitted[key];
  }
  return state;
}

/**
 * Reads the picks from `level.pick` and from the older `level.layer` parameters. Returns undefined
 * if there are neither.
 * @type {(params: URLSearchParams) => Picks | undefined}
 */
function readPicks(params) {
  if (!params.has('level.pick') && !params.has('level.layer')) return undefined;
  const layers = params.getAll('level.layer').flatMap((text) => {
    const [, role, partList = '', layer] = /^(\w+)\|([^|]*)\|(.*)$/s.exec(text) ?? [];
    const parts = partList.split(',').map((part) => part.trim()).filter(Boolean);
    return parts.length ? parts.map((part) => `${role}|${layer}:${part}`) : `${role}|${layer}`;
  });
  const picks = noPicks();
  for (const text of [...layers, ...params.getAll('level.pick')]) {
    const role = ROLES.find((name) => text.startsWith(`${name}|`));
    if (role) picks[role].push(text.slice(role.length + 1));
  }
  return picks;
}

/** @type {(project: Project, packed: string, errors: string[]) => Promise<Partial<State>>} */
async function unpackProject(project, packed, errors) {
  const level = await unpackLevel(packed);
  if (!level) {
    errors.push('The level in this link is cut short or damaged.');
    return { project };
  }
  const { name, levels } = level;
  const unpacked = { ...project, packed, levels, level: name, placedIn: name };
  return { project: unpacked, readFrom: unpacked, level };
}

/**
 * Reads which level is open. Files in this browser's storage are preferred to the packed level,
 * since they let the user pick layers again.
 * @type {(params: URLSearchParams, errors: string[]) => Promise<Partial<State>>}
 */
async function readProjectParams(params, errors) {
  const [kind = 'sample', name = 'the level', level, id, packed = '']
    = ['', '.name', '.level', '.id', '.data'].map((key) => params.get(`level${key}`) ?? undefined);
  const picks = readPicks(params);
  if (kind === 'none') return { readFrom: null };
  if (kind === 'sample') {
    return { project: { ...SAMPLE, picks: picks ?? SAMPLE.picks, placedIn: true } };
  }
  const stored = id && await loadProject(id);
  if (stored) {
    return {
      project: { ...stored, level, picks, placedIn: stored.level !== level || stored.placedIn },
    };
  }
  const project = { name, level, picks, files: {}, placedIn: true };
  return kind === 'packed' ? unpackProject(project, packed, errors) : { project };
}

/**
 * Reads a state from a URL fragment, including the "#". Anything that cannot be read keeps its
 * default, and is described in `errors`. An empty fragment opens the sample level.
 * @param {string} fragment
 * @returns {Promise<{ state: State, errors: string[] }>}
 */
export async function readPermalink(fragment) {
  const params = new URLSearchParams(fragment.slice(1));
  if (params.get('v') !== LINK_VERSION) {
    const message
      = `This link has format ${params.get('v')}; this arcd reads format ${LINK_VERSION}.`;
    const project = { ...SAMPLE, placedIn: true };
    return { state: { ...INITIAL, project }, errors: params.has('v') ? [message] : [] };
  }
  /** @type {string[]} */
  const errors = [];
  return {
    state: { ...readValues(params, errors), ...await readProjectParams(params, errors) },
    errors,
  };
}
