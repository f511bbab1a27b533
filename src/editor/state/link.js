// A state as the fragment of a URL, and back. People keep links: see docs/editor.md for the format.
import { ROLES, noPicks } from '../level/picks.js';
import { SAMPLE } from '../level/project.js';
import { recall } from '../level/storage.js';
import { edit, pointOf, reframe } from './edit.js';
import { ENGINES, engineOf } from './engines.js';
import { FIELDS, VIEWS, faultOf, isFlag, isOptional } from './fields.js';
import { unpackLevel } from './packed-level.js';
import { INITIAL } from './store.js';

/** @import { Picks } from '../level/picks.js' */
/** @import { Project } from '../level/project.js' */
/** @import { Field } from './fields.js' */
/** @import { State, Values } from './store.js' */

const VERSION = '1';

/** @type {(project: Project | null, isRead: boolean) => Record<string, string | undefined>} */
function levelKeys(project, isRead) {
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

/** One empty text stands for picks of nothing. @type {(picks?: Picks) => string[]} */
function pickTexts(picks) {
  if (!picks || picks === SAMPLE.picks) return [];
  const texts = Object.entries(picks)
    .flatMap(([role, selectors]) => selectors.map((selector) => `${role}|${selector}`));
  return texts.length ? texts : [''];
}

/**
 * Every field is written, so that a link does not depend on what the editor starts with.
 * @param {State} state
 * @returns {{ fragment: string, isWhole: boolean }} Not whole if the level is left out.
 */
export function writeLink({ view, values, project, readFrom }) {
  const link = new URLSearchParams({ v: VERSION, view });
  for (const [key, value] of Object.entries(values)) link.set(key, String(value ?? ''));
  for (const [key, text] of Object.entries(levelKeys(project, project === readFrom))) {
    if (text) link.set(key, text);
  }
  for (const text of pickTexts(project?.picks)) link.append('level.pick', text);
  return { fragment: `#${link}`, isWhole: link.get('level') !== 'omitted' };
}

/** @type {(field: Field, text: string) => boolean} */
function holdsData({ isSound }, text) {
  try {
    return isSound?.(JSON.parse(text)) ?? false;
  } catch {
    return false;
  }
}

/** @type {(field: Field, text: string) => boolean} */
function isValue(field, text) {
  if (text === '') return isOptional(field);
  if (field.isSound) return holdsData(field, text);
  if (isFlag(field)) return /^(true|false)$/.test(text);
  if (field.choices) return Object.hasOwn(field.choices, text);
  if (!field.kind) return ENGINES.has(text);
  return Number.isFinite(Number(text)) && !faultOf(field.key, Number(text));
}

/** @type {(field: Field, text: string) => Values[string]} */
function valueOf(field, text) {
  if (text === '') return null;
  return isFlag(field) ? text === 'true' : field.kind ? Number(text) : text;
}

/** @type {(link: URLSearchParams, faults: string[]) => Values} */
function changesIn(link, faults) {
  /** @type {Values} */
  const changes = {};
  for (const { key, unsaid } of FIELDS.values()) if (unsaid !== undefined) changes[key] = unsaid;
  for (const [key, text] of link) {
    if (/^(v|view|level(\.(name|data|level|layer|pick|id))?)$/.test(key)) continue;
    const field = FIELDS.get(key);
    const value = field && isValue(field, text) ? valueOf(field, text) : undefined;
    if (value === undefined) faults.push(`Could not use ${key}=${text} from the link.`);
    else if (value !== INITIAL.values[key] || key in changes) changes[key] = value;
  }
  return changes;
}

/** @type {(link: URLSearchParams, faults: string[]) => State} */
function readValues(link, faults) {
  const view = VIEWS.find((name) => name === link.get('view')) ?? INITIAL.view;
  const state = edit({ ...INITIAL, view }, changesIn(link, faults));
  const { values } = state;
  if (!link.has('engine_fps') && engineOf(state)?.fps) values.engine_fps = values.fps;
  // What the link does not mention of throws and springs starts at its take-off, and at its scale.
  const frame = { cell: Number(values.cell), y_axis: String(values.y_axis) };
  const fitted = reframe(INITIAL, { ...frame, origin: pointOf(state, 'jump.origin') }).values;
  for (const key of Object.keys(values).filter((name) => /^throw\.|clearance|spring/.test(name))) {
    if (link.has('jump.origin.x') && !link.has(key)) values[key] = fitted[key];
  }
  return state;
}

/** @type {(link: URLSearchParams) => Picks | undefined} */
function readPicks(link) {
  if (!link.has('level.pick') && !link.has('level.layer')) return undefined;
  const layers = link.getAll('level.layer').flatMap((text) => {
    const [, role, only = '', layer] = /^(\w+)\|([^|]*)\|(.*)$/s.exec(text) ?? [];
    const parts = only.split(',').map((part) => part.trim()).filter(Boolean);
    return parts.length ? parts.map((part) => `${role}|${layer}:${part}`) : `${role}|${layer}`;
  });
  const picks = noPicks();
  for (const text of [...layers, ...link.getAll('level.pick')]) {
    const role = ROLES.find((name) => text.startsWith(`${name}|`));
    if (role) picks[role].push(text.slice(role.length + 1));
  }
  return picks;
}

/** @type {(project: Project, packed: string, faults: string[]) => Promise<Partial<State>>} */
async function unpack(project, packed, faults) {
  const level = await unpackLevel(packed);
  if (!level) {
    faults.push('The level in this link is cut short or damaged.');
    return { project };
  }
  const { name, levels } = level;
  const whole = { ...project, packed, levels, level: name, placedIn: name };
  return { project: whole, readFrom: whole, level };
}

/** @type {(link: URLSearchParams, faults: string[]) => Promise<Partial<State>>} */
async function readProject(link, faults) {
  const [kind = 'sample', name = 'the level', level, id, packed = '']
    = ['', '.name', '.level', '.id', '.data'].map((key) => link.get(`level${key}`) ?? undefined);
  const picks = readPicks(link);
  if (kind === 'none') return { readFrom: null };
  if (kind === 'sample') {
    return { project: { ...SAMPLE, picks: picks ?? SAMPLE.picks, placedIn: true } };
  }
  const kept = id && await recall(id);
  if (kept) {
    return { project: { ...kept, level, picks, placedIn: kept.level !== level || kept.placedIn } };
  }
  const project = { name, level, picks, files: {}, placedIn: true };
  return kind === 'packed' ? unpack(project, packed, faults) : { project };
}

/**
 * Takes all that can be read.
 * @param {string} fragment
 * @returns {Promise<{ state: State, faults: string[] }>}
 */
export async function readLink(fragment) {
  const link = new URLSearchParams(fragment.slice(1));
  if (link.get('v') !== VERSION) {
    const fault = `This link has format ${link.get('v')}; this arcd reads format ${VERSION}.`;
    const project = { ...SAMPLE, placedIn: true };
    return { state: { ...INITIAL, project }, faults: link.has('v') ? [fault] : [] };
  }
  /** @type {string[]} */
  const faults = [];
  return { state: { ...readValues(link, faults), ...await readProject(link, faults) }, faults };
}
