// Writes a state as the fragment of a URL, and reads it back. A small level is packed into the
// fragment too. People keep these links, so the format must stay readable: see "Links" in
// docs/editor.md.
import { parseJson } from '../level/files.js';
import { PICK_KEYS, readPicks, writePicks } from '../level/picks-link.js';
import { SAMPLE, fileNameOf, hasFiles } from '../level/project.js';
import { loadProject } from '../level/storage.js';
import { convertCoordinates, edit, pointOf } from './edit.js';
import { ENGINES, PER_ENGINE_KEYS, engineOf, settingsByEngine } from './engines.js';
import { isRecord } from './field-types.js';
import { FIELDS, VIEWS, isFlag, isOptional, rangeErrorOf } from './fields.js';
import { checksumOf, unpackLevel } from './packed-level.js';
import { INITIAL } from './store.js';

/** @import { Project } from '../level/project.js' */
/** @import { Field } from './field-types.js' */
/** @import { State, Values } from './store.js' */

const LINK_VERSION = '1';

/** The keys of the parameters that are not fields. */
const OTHER_KEYS = ['v', 'view', 'engines', 'level', ...PICK_KEYS,
  ...['name', 'level', 'id', 'checksum', 'data'].map((name) => `level.${name}`)];

/**
 * Returns a message that says what a link to this state leaves out, or undefined if it is whole.
 * @param {State} state
 */
export function linkGapOf({ project, readFrom, level }) {
  if (!project || project.isSample) return undefined;
  if (project !== readFrom || !level) {
    return 'The level has not been read, so the link lacks it. Send its files with it, or copy '
      + 'the link again once the level is shown.';
  }
  if (!project.packed) return 'The level is too big for a link, so send its files with it.';
  return project.packsMarkers
    ? undefined
    : 'The level’s markers do not fit in a link, and Reach needs them, so send its files with it.';
}

/**
 * Returns the checksum by which the receiver of a link that leaves something out can tell that the
 * dropped files are the sender's.
 * @type {(state: State, project: Project) => string | undefined}
 */
function checksumParam(state, project) {
  if (!hasFiles(project)) return project.awaited?.checksum;
  const { level, readFrom } = state;
  return level && project === readFrom && linkGapOf(state) ? checksumOf(level) : undefined;
}

/**
 * Returns the `level` parameters, without the picks.
 * @type {(state: State) => Record<string, string | undefined>}
 */
function levelParams(state) {
  const { project, readFrom } = state;
  if (!project || project.isSample) return { level: project ? 'sample' : 'none' };
  const data = project === readFrom ? project.packed : undefined;
  return {
    'level': data ? 'packed' : 'omitted',
    'level.name': fileNameOf(project),
    'level.level': project.level,
    'level.id': project.id,
    'level.checksum': checksumParam(state, project),
    'level.data': data,
  };
}

/**
 * Writes a state as a URL fragment, including the "#". Every field is written, so that the link
 * keeps its meaning if the editor's defaults change.
 * @param {State} state
 */
export function writePermalink(state) {
  const params = new URLSearchParams({ v: LINK_VERSION, view: state.view });
  // A link that is cut short still says that it had a level, and then lacks the end of its data.
  const { 'level.data': data, ...level } = levelParams(state);
  for (const [key, text] of [...Object.entries(level), ...writePicks(state.project?.picks)]) {
    if (text !== undefined) params.append(key, text);
  }
  const engines = settingsByEngine(state).slice(1)
    .filter(([, settings]) => Object.values(settings).some((value) => value !== null));
  if (engines.length) params.set('engines', JSON.stringify(Object.fromEntries(engines)));
  for (const [key, value] of Object.entries(state.values)) params.set(key, String(value ?? ''));
  if (data) params.set('level.data', data);
  return `#${params}`;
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
    if (OTHER_KEYS.includes(key)) continue;
    const field = FIELDS.get(key);
    const value = field && isValidText(field, text) ? parseValue(field, text) : undefined;
    if (value === undefined) errors.push(`Could not use ${key}=${text} from the link.`);
    else if (value !== INITIAL.values[key] || key in changes) changes[key] = value;
  }
  return changes;
}

/**
 * Reads the settings of the engines that are not selected.
 * @type {(params: URLSearchParams, errors: string[]) => State['engines']}
 */
function readEngines(params, errors) {
  const text = params.get('engines') ?? '{}';
  const engines = parseJson(text);
  /** @param {[string, unknown]} setting */
  const isSetting = ([key, value]) => PER_ENGINE_KEYS.includes(key)
    && (value === null || (typeof value === 'number' && !rangeErrorOf(key, value)));
  const isValid = isRecord(engines) && Object.values(engines)
    .every((settings) => isRecord(settings) && Object.entries(settings).every(isSetting));
  if (!isValid) errors.push(`Could not use engines=${text} from the link.`);
  return isValid ? engines : {};
}

/**
 * Reads the view and the field values, and fills in those that the link omits.
 * @type {(params: URLSearchParams, errors: string[]) => State}
 */
function readValues(params, errors) {
  const view = VIEWS.find((name) => name === params.get('view')) ?? INITIAL.view;
  const engines = readEngines(params, errors);
  const state = edit({ ...INITIAL, view, engines }, readChanges(params, errors));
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

/** @type {(project: Project, packed: string, errors: string[]) => Promise<Partial<State>>} */
async function unpackProject(project, packed, errors) {
  const level = await unpackLevel(packed);
  if (!level) {
    errors.push('The level in this link is cut short or damaged.');
    return { project };
  }
  const { name, levels } = level;
  // A level from before markers were read has no hazards either.
  const packsMarkers = Boolean(level.markers) || !level.hazards;
  const unpacked = { ...project, packed, packsMarkers, levels, level: name, placedIn: name };
  return { project: unpacked, readFrom: unpacked, level };
}

/**
 * Returns the sample, whose own roles take the place of a guess unless the link gives it options.
 * @type {(picks: Project['picks']) => Project}
 */
function sampleWith(picks) {
  const own = picks?.options ? picks : picks && { ...SAMPLE.picks, ...picks };
  return { ...SAMPLE, picks: own ?? SAMPLE.picks, placedIn: true };
}

/**
 * Reads which level is open. Files in this browser's storage are preferred to the packed level,
 * since they let the user pick layers again.
 * @type {(params: URLSearchParams, errors: string[]) => Promise<Partial<State>>}
 */
async function readProjectParams(params, errors) {
  const [kind = 'sample', name = 'the level', level, id, checksum, packed = '']
    = ['', '.name', '.level', '.id', '.checksum', '.data']
      .map((key) => params.get(`level${key}`) ?? undefined);
  const picks = readPicks(params, errors);
  if (kind === 'none') return { readFrom: null };
  if (kind === 'sample') return { project: sampleWith(picks) };
  const stored = id && await loadProject(id);
  if (stored) {
    return {
      project: { ...stored, level, picks, placedIn: stored.level !== level || stored.placedIn },
    };
  }
  const awaited = checksum ? { level, checksum } : undefined;
  const project = { name, level, picks, awaited, files: {}, placedIn: true };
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
  const state = { ...readValues(params, errors), ...await readProjectParams(params, errors) };
  return { state: errors.length ? { ...state, misreadValues: state.values } : state, errors };
}
