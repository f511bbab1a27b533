// Writes a project's picks as parameters of a permalink, and reads them back. See "Links" in
// docs/editor.md.
import { parseJson } from './files.js';
import { importErrorOf } from './options.js';
import { CORRECTION_ROLES, byRole } from './picks.js';
import { SAMPLE } from './project.js';

/** @import { Picks, Selectors } from './picks.js' */

/** @param {any} value */
const isFlag = (value) => typeof value === 'boolean';

/** @param {any} value */
const isImport = (value) => !importErrorOf(value, '');

/** @type {(isItem: (item: any[]) => boolean) => (value: any) => boolean} */
const isListOf = (isItem) => (value) =>
  Array.isArray(value) && value.every((item) => Array.isArray(item) && isItem(item));

/** The members of Picks that a link has as JSON under `level.NAME`, each with its check. */
const JSON_MEMBERS = Object.entries({
  join: isFlag,
  hatches: isFlag,
  corrections: isListOf(([role, layer, part = '']) => CORRECTION_ROLES.includes(role)
    && typeof layer === 'string' && typeof part === 'string'),
  options: isImport,
  overrides: isListOf(([pattern, options]) => typeof pattern === 'string' && isImport(options)),
});

/** The keys of the parameters that hold picks. */
export const PICK_KEYS
  = ['layer', 'pick', ...JSON_MEMBERS.map(([name]) => name)].map((name) => `level.${name}`);

/**
 * Returns the parameters for these picks.
 * @type {(picks?: Picks) => [key: string, text: string][]}
 */
export function writePicks(picks = {}) {
  const { selectors } = picks;
  const texts = Object.entries(selectors ?? {})
    .flatMap(([role, list]) => list.map((selector) => `${role}|${selector}`));
  // One empty value means that nothing has a role, whereas no value means that roles are guessed.
  if (selectors && texts.length === 0) texts.push('');
  const whole = selectors === SAMPLE.picks?.selectors ? [] : texts;
  /** @type {Record<string, unknown>} */
  const members = { ...picks };
  return /** @type {[string, string][]} */ ([
    ...JSON_MEMBERS.filter(([name]) => members[name] !== undefined)
      .map(([name]) => [`level.${name}`, JSON.stringify(members[name])]),
    ...whole.map((text) => ['level.pick', text]),
  ]);
}

/**
 * Reads `level.pick` and the older `level.layer`. Returns undefined if the link has neither.
 * @type {(params: URLSearchParams) => Selectors | undefined}
 */
function readSelectors(params) {
  if (!params.has('level.pick') && !params.has('level.layer')) return undefined;
  const layers = params.getAll('level.layer').flatMap((text) => {
    const [, role, partList = '', layer] = /^(\w+)\|([^|]*)\|(.*)$/s.exec(text) ?? [];
    const parts = partList.split(',').map((part) => part.trim()).filter(Boolean);
    return parts.length ? parts.map((part) => `${role}|${layer}:${part}`) : `${role}|${layer}`;
  });
  const texts = [...layers, ...params.getAll('level.pick')];
  return byRole((role) => texts.filter((text) => text.startsWith(`${role}|`))
    .map((text) => text.slice(role.length + 1)));
}

/**
 * Returns the picks of a link, or undefined if it has none. It appends a message to `errors` for
 * each parameter that is invalid.
 * @type {(params: URLSearchParams, errors: string[]) => Picks | undefined}
 */
export function readPicks(params, errors) {
  const selectors = readSelectors(params);
  /** @type {Record<string, any>} */
  const picks = selectors ? { selectors } : {};
  for (const [name, isValid] of JSON_MEMBERS) {
    const text = params.get(`level.${name}`);
    if (text === null) continue;
    const value = parseJson(text);
    if (isValid(value)) picks[name] = value;
    else errors.push(`Could not use level.${name}=${text} from the link.`);
  }
  return Object.keys(picks).length ? picks : undefined;
}
