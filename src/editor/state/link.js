// A state as the fragment of a URL, and back. People keep links: see docs/editor.md for the format.
import { chosenLevel } from '../level/open.js';
import { edit } from './edit.js';
import { FIELDS, VIEWS, faultOf, isOptional } from './fields.js';
import { packLevel, unpackLevel } from './packed-level.js';
import { INITIAL } from './store.js';

/** @import { Field } from './fields.js' */
/** @import { Pick, State, Values } from './store.js' */

const VERSION = '1';

/**
 * Every field is written, so that a link does not depend on what the editor starts with.
 * @param {State} state
 * @returns {Promise<{ fragment: string, isWhole: boolean }>} Not whole if the level is left out.
 */
export async function writeLink({ view, values, level, awaited }) {
  const link = new URLSearchParams({ v: VERSION, view });
  for (const [key, value] of Object.entries(values)) link.set(key, String(value ?? ''));

  const source = level ? { ...level, level: chosenLevel(level.reply) } : awaited;
  if (level?.isSample || !source) {
    link.set('level', level ? 'sample' : 'none');
  } else {
    const data = level && await packLevel(level.reply);
    link.set('level', data ? 'packed' : 'omitted');
    link.set('level.name', source.name);
    if (data) link.set('level.data', data);
    if (!data && source.level) link.set('level.level', source.level);
    for (const [layer, { role, only }] of data ? [] : source.picks ?? []) {
      link.append('level.layer', `${role}|${only.replaceAll('|', '')}|${layer}`);
    }
  }
  return { fragment: `#${link}`, isWhole: link.get('level') !== 'omitted' };
}

/**
 * @param {Field} field
 * @param {string} text
 * @returns {number | string | null | undefined} Undefined if it is no value of this field.
 */
function readValue(field, text) {
  if (text === '') return isOptional(field) ? null : undefined;
  if (!field.kind) return !field.choices || Object.hasOwn(field.choices, text) ? text : undefined;
  const value = Number(text);
  return Number.isFinite(value) && !faultOf(field.key, value) ? value : undefined;
}

/** @type {(link: URLSearchParams) => Map<string, Pick> | undefined} */
function readPicks(link) {
  const picks = new Map();
  for (const text of link.getAll('level.layer')) {
    const [, role, only, layer] = /^(solid|one_way|off)\|([^|]*)\|(.*)$/s.exec(text) ?? [];
    if (role) picks.set(layer, { role, only });
  }
  return picks.size ? picks : undefined;
}

/**
 * Takes all that can be read. The sample level is left for the caller to load.
 * @param {string} fragment
 * @returns {Promise<{ state: State, wantsSample: boolean, faults: string[] }>}
 */
export async function readLink(fragment) {
  const link = new URLSearchParams(fragment.slice(1));
  if (link.get('v') !== VERSION) {
    const fault = `This link has format ${link.get('v')}; this arcd reads format ${VERSION}.`;
    return { state: INITIAL, wantsSample: true, faults: link.has('v') ? [fault] : [] };
  }

  const view = VIEWS.find((name) => name === link.get('view')) ?? INITIAL.view;
  /** @type {Values} */
  const changes = {};
  const faults = [];
  for (const [key, text] of link) {
    if (/^(v|view|level(\.(name|data|level|layer))?)$/.test(key)) continue;
    const field = FIELDS.get(key);
    const value = field && readValue(field, text);
    if (value === undefined) faults.push(`Could not use ${key}=${text} from the link.`);
    else if (value !== INITIAL.values[key]) changes[key] = value;
  }
  const state = edit({ ...INITIAL, view }, changes);

  const kind = link.get('level') ?? 'sample';
  const name = link.get('level.name') ?? 'the level';
  if (kind === 'packed') {
    const reply = await unpackLevel(link.get('level.data') ?? '');
    if (reply) state.level = { name, reply };
    else faults.push('The level in this link is cut short or damaged.');
  }
  if (!state.level && kind !== 'sample' && kind !== 'none') {
    state.awaited = { name, level: link.get('level.level') ?? undefined, picks: readPicks(link) };
  }
  return { state, wantsSample: kind === 'sample', faults };
}
