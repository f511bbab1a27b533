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

/**
 * Every field is written, so that a link does not depend on what the editor starts with.
 * @param {State} state
 * @returns {{ fragment: string, isWhole: boolean }} Not whole if the level is left out.
 */
export function writeLink({ view, values, project, readFrom }) {
  const link = new URLSearchParams({ v: VERSION, view });
  for (const [key, value] of Object.entries(values)) link.set(key, String(value ?? ''));

  if (!project || project.isSample) {
    link.set('level', project ? 'sample' : 'none');
  } else {
    const data = project === readFrom ? project.packed : undefined;
    link.set('level', data ? 'packed' : 'omitted');
    const { name, level, id } = project;
    for (const [key, value] of Object.entries({ name, level, id, data })) {
      if (value) link.set(`level.${key}`, value);
    }
  }
  if (project?.picks && project.picks !== SAMPLE.picks) {
    const picks = Object.entries(project.picks)
      .flatMap(([role, selectors]) => selectors.map((selector) => `${role}|${selector}`));
    for (const pick of picks.length ? picks : ['']) link.append('level.pick', pick);
  }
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

/**
 * @param {Field} field
 * @param {string} text
 * @returns {Values[string] | undefined} Undefined if it is no value of this field.
 */
function readValue(field, text) {
  if (text === '') return isOptional(field) ? null : undefined;
  if (field.isSound) return holdsData(field, text) ? text : undefined;
  if (isFlag(field)) return /^(true|false)$/.test(text) ? text === 'true' : undefined;
  if (field.choices) return Object.hasOwn(field.choices, text) ? text : undefined;
  if (!field.kind) return ENGINES.has(text) ? text : undefined;
  const value = Number(text);
  return Number.isFinite(value) && !faultOf(field.key, value) ? value : undefined;
}

/** @type {(link: URLSearchParams, faults: string[]) => State} */
function readValues(link, faults) {
  /** @type {Values} */
  const changes = {};
  for (const { key, unsaid } of FIELDS.values()) if (unsaid !== undefined) changes[key] = unsaid;
  for (const [key, text] of link) {
    if (/^(v|view|level(\.(name|data|level|layer|pick|id))?)$/.test(key)) continue;
    const field = FIELDS.get(key);
    const value = field && readValue(field, text);
    if (value === undefined) faults.push(`Could not use ${key}=${text} from the link.`);
    else if (value !== INITIAL.values[key] || key in changes) changes[key] = value;
  }
  const view = VIEWS.find((name) => name === link.get('view')) ?? INITIAL.view;
  const state = edit({ ...INITIAL, view }, changes);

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

/** @type {(link: URLSearchParams, faults: string[]) => Promise<Partial<State>>} */
async function readProject(link, faults) {
  const kind = link.get('level') ?? 'sample';
  const picks = readPicks(link);
  if (kind === 'none') return { readFrom: null };
  if (kind === 'sample') {
    return { project: { ...SAMPLE, picks: picks ?? SAMPLE.picks, placedIn: true } };
  }

  const [name, level, id, packed] = ['name', 'level', 'id', 'data']
    .map((key) => link.get(`level.${key}`) ?? undefined);
  /** @type {Project} */
  const project = { name: name ?? 'the level', level, picks, files: {}, placedIn: true };
  const kept = id && await recall(id);
  if (kept) {
    const placedIn = kept.level !== level || kept.placedIn;
    return { project: { ...kept, level, picks, placedIn } };
  }
  const reply = kind === 'packed' && await unpackLevel(packed ?? '');
  if (reply === undefined) faults.push('The level in this link is cut short or damaged.');
  if (!reply) return { project };
  const { levels } = reply;
  const whole = { ...project, packed, levels, level: reply.name, placedIn: reply.name };
  return { project: whole, readFrom: whole, level: reply };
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
