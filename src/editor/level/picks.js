// Picks are the user's choices of how a project's levels are read. Most are corrections, each of
// which gives one layer, or one part of a layer, a role. They are applied on top of what the
// service guesses for each level, so whatever the user has not picked is still guessed. This module
// turns them into the selectors of /level: "Layer" or "Layer:part", with a leading "!" to exclude.
import { foldCase } from './files.js';

/** @import { Layer, LayerPart, Level, Role } from '../../client.js' */
/** @import { ImportOptions } from './options.js' */

/** @typedef {Role | 'markers'} SelectorOption */

/**
 * The selectors for each role.
 * @typedef {Record<Role, string[]>} Selectors
 */

/**
 * Gives a layer, or a part of it, one of CORRECTION_ROLES.
 * @typedef {[role: string, layer: string, part?: string]} Correction
 */

/**
 * @typedef {object} Picks
 * @property {Correction[]} [corrections] In the order in which they were made. A later one wins.
 * @property {boolean} [join] Wins over `options` and `overrides`, as does `hatches`.
 * @property {boolean} [hatches]
 * @property {ImportOptions} [options] The `import` of an arcd.json.
 * @property {[pattern: string, options: ImportOptions][]} [overrides] Changes to `options` for the
 *   levels that match a pattern.
 * @property {Selectors} [selectors] Replaces the whole guess, as a link's `level.pick` does. A
 *   level may lack any of them.
 */

/**
 * Resolves to a layer as it is when the selector alone has a role, so that its parts show which of
 * them overlap the selector.
 * @typedef {(selector: string, layer: string) => Promise<Layer | undefined>} Probe
 */

/** The roles that a layer or a part can have, from the lowest priority in /level to the highest. */
export const ROLES = /** @type {const} */ (['solid', 'one_way', 'ladder', 'hazard']);

/** The options of /level that take selectors. */
export const SELECTOR_OPTIONS = /** @type {const} */ ([...ROLES, 'markers']);

/** `fully_solid` is solid even where a property in the file says one-way. */
export const CORRECTION_ROLES = [...SELECTOR_OPTIONS, 'fully_solid', 'none'];

/**
 * Builds selectors by calling `selectorsOf` for each role.
 * @type {(selectorsOf: (role: Role) => string[]) => Selectors}
 */
export const byRole = (selectorsOf) =>
  /** @type {Selectors} */ (Object.fromEntries(ROLES.map((role) => [role, selectorsOf(role)])));

/** @param {string} selector */
export const withoutNegation = (selector) => selector.replace(/^!\s*/, '');

/** @param {string} selector */
const isExclusion = (selector) => selector.startsWith('!');

/** @param {Correction} correction */
export const selectorOf = ([, layer, part]) => (part === undefined ? layer : `${layer}:${part}`);

/**
 * Returns the role that the Level card shows for a correction.
 * @param {Correction} correction
 */
export const roleOf = ([role]) => (role === 'fully_solid' ? 'solid' : role);

/**
 * Returns whether the selector, negated or not, names the layer or one of its parts.
 * @type {(selector: string, name: string) => boolean}
 */
export const selectsLayer = (selector, name) => [selector, withoutNegation(selector)]
  .some((text) => foldCase(text).startsWith(foldCase(name))
    && /^\??(:|$)/.test(foldCase(text).slice(foldCase(name).length)));

/**
 * Returns whether the selector, negated, optional or neither, names exactly `target`.
 * @type {(selector: string, target: string) => boolean}
 */
const names = (selector, target) => [target, `${target}?`]
  .some((text) => foldCase(withoutNegation(selector)) === foldCase(text));

/**
 * Returns the selectors of one option with which the service read a level.
 * @type {(level: Level, option: SelectorOption) => string[]}
 */
function selectorsIn({ options, layers }, option) {
  // Without `markers`, the service lists what has no role in every object layer.
  if (option === 'markers' && options?.markers === undefined) {
    return layers.filter(({ kind }) => kind === 'objects').map(({ name }) => name);
  }
  // Commas separate the selectors, but a layer's name may contain commas too.
  const withComma = layers.map(({ name }) => name).filter((name) => name.includes(','));
  const selectors = [];
  for (let rest = options?.[option] ?? ''; rest;) {
    const name = withComma.find((text) => withoutNegation(rest).startsWith(text)) ?? '';
    const end = `${rest},`.indexOf(',', name.length);
    if (end > 0) selectors.push(rest.slice(0, end).trim());
    rest = rest.slice(end + 1);
  }
  return selectors;
}

/**
 * Returns the role of a layer as a whole, whatever roles its parts have.
 * @type {(level: Level, layer: Layer) => SelectorOption | undefined}
 */
export const mainRoleOf = (level, { name, kind }) =>
  (kind === 'tiles' ? SELECTOR_OPTIONS : ROLES).find((option) =>
    selectorsIn(level, option).some((text) => !isExclusion(text) && names(text, name)));

/**
 * Returns the role of a layer or a part in a level that has been read. Tiles that have no role and
 * are listed as markers count as "markers".
 * @type {(level: Level, layer: Layer, part?: LayerPart) => string}
 */
export function shownRoleOf(level, layer, part) {
  const { role = 'none' } = part ?? layer;
  if (role !== 'none' || layer.kind !== 'tiles') return role;
  const own = selectorsIn(level, 'markers').filter((text) => selectsLayer(text, layer.name));
  const isWhole = own.some((text) => !isExclusion(text) && names(text, layer.name));
  if (!part) return isWhole ? 'markers' : own.every(isExclusion) ? role : 'mixed';
  const named = own.find((text) => names(text, part.selector));
  return (named ? !isExclusion(named) : isWhole) ? 'markers' : role;
}

/**
 * Returns the corrections that give a whole layer a role. The parts that have roles of their own
 * are named too, because a correction of the layer alone leaves those as they are guessed. A layer
 * that is made solid for the first time keeps them.
 * @type {(level: Level, role: string, layer: Layer) => Correction[]}
 */
function layerCorrections(level, role, layer) {
  const { name, parts = [] } = layer;
  const isSolid = role === 'solid';
  if (isSolid && layer.role === 'one_way') return [['fully_solid', name]];
  if (isSolid && mainRoleOf(level, layer) !== role) return [[role, name]];
  const selectors = [
    ...ROLES.filter((each) => outlivesLayerRole(each, role))
      .flatMap((each) => selectorsIn(level, each)),
    ...parts.filter((part) => isSolid && part.role === 'one_way').map((part) => part.selector),
  ].filter((text) => text.startsWith(`${name}:`));
  return [[role, name], ...[...new Set(selectors)].map((text) => /** @type {Correction} */ (
    [isSolid ? 'fully_solid' : role, name, text.slice(name.length + 1)]))];
}

/**
 * Returns whether the parts that have `partRole` keep it when their layer is given `layerRole`.
 * Spikes in another level's ground must not become safe because the ground was picked in this one.
 * @type {(partRole: string, layerRole: string) => boolean}
 */
const outlivesLayerRole = (partRole, layerRole) => partRole !== layerRole
  && (partRole === 'hazard' || (layerRole === 'solid' && partRole !== 'markers'));

/**
 * Returns new picks in which `part` has the role, which may be "markers" or "none". Without `part`,
 * the whole layer gets the role.
 * @type {(picks: Picks | undefined, level: Level, role: string, layer: Layer, part?: LayerPart)
 *   => Picks}
 */
export function assignRole(picks, level, role, layer, part) {
  const others = (picks?.corrections ?? []).filter(([, layerName, partName]) =>
    layerName !== layer.name || (part && partName !== part.name));
  const wasOneWay = part?.role === 'one_way' || part?.role === 'mixed';
  /** @type {Correction[]} */
  const added = part
    ? [[role === 'solid' && wasOneWay ? 'fully_solid' : role, layer.name, part.name]]
    : layerCorrections(level, role, layer);
  return { ...picks, corrections: [...others, ...added] };
}

/**
 * Returns whether `option` takes something away from `role` if both select it.
 * @type {(option: SelectorOption, role: string) => boolean}
 */
const winsOver = (option, role) => option === 'markers'
  || ROLES.indexOf(option) > ROLES.findIndex((each) => each === role);

/**
 * Returns one option's selectors after a correction.
 * @type {(selectors: string[], option: SelectorOption, correction: Correction, base: Level,
 *   layer: Layer) => string[]}
 */
function correctOption(selectors, option, correction, base, layer) {
  const [target, role] = [selectorOf(correction), roleOf(correction)];
  const isPart = target !== layer.name;
  const others = selectors.filter((text) => (isPart || outlivesLayerRole(option, correction[0])
    ? !names(text, target)
    : !selectsLayer(text, layer.name)));
  if (option === role) return [...others, target];

  // A group, an id or a wildcard may select this layer without naming it.
  const mayBeIndirect = isPart || layer.role === option
    || (layer.role === 'mixed' && !outlivesLayerRole(option, role));
  const maySelect = others.some((text) => !isExclusion(text) && (selectsLayer(text, layer.name)
    ? isPart
    : mayBeIndirect && !base.layers.some(({ name }) => selectsLayer(text, name))));
  const isExcluded = (maySelect && winsOver(option, role))
    || (option === 'one_way' && correction[0] === 'fully_solid');
  return isExcluded ? [...others, `!${target}`] : others;
}

/**
 * In /level an exclusion always wins, so a part cannot get a role while an exclusion overlaps it.
 * This replaces each such exclusion by those parts of it that do not overlap `target`. It appends
 * to `notes` where that may free more than the target.
 * @type {(selectors: string[], target: string, layer: string, probe: Probe, notes: string[])
 *   => Promise<string[]>}
 */
async function narrowExclusions(selectors, target, layer, probe, notes) {
  /** @type {(selector: string, role: string) => Promise<string[]>} */
  const partsWith = async (selector, role) => ((await probe(selector, layer))?.parts ?? [])
    .filter((part) => part.role === role).map((part) => part.selector);
  const result = [];
  for (const text of selectors) {
    const excluded = withoutNegation(text);
    const isClear = !isExclusion(text) || !selectsLayer(text, layer)
      || (await partsWith(target, 'none')).includes(excluded)
      || (await partsWith(excluded, 'none')).includes(target);
    if (isClear) {
      result.push(text);
      continue;
    }
    const [inside, apart] = [await partsWith(excluded, 'hazard'), await partsWith(target, 'none')];
    result.push(...inside.filter((part) => apart.includes(part)).map((part) => `!${part}`));
    if (inside.length > 0 && !(await partsWith(target, 'hazard')).includes(excluded)) {
      notes.push(`“${target}” overlaps “${excluded}”, and the later pick wins. Check the other `
        + 'parts of that layer.');
    }
  }
  return [...new Set(result)];
}

/**
 * Returns the selectors that read `base` again with the corrections, whose layers and parts it must
 * have. `markers` is left out unless it is needed. Messages for the user are appended to `notes`.
 * @type {(base: Level, corrections: Correction[], probe: Probe, notes: string[])
 *   => Promise<Selectors & { markers?: string[] }>}
 */
export async function correctedSelectors(base, corrections, probe, notes) {
  const markers = selectorsIn(base, 'markers');
  const lists = { ...byRole((role) => selectorsIn(base, role)), markers };
  for (const correction of corrections) {
    const layer = /** @type {Layer} */ (base.layers.find(({ name }) => name === correction[1]));
    // An object without a role is a marker anyway.
    for (const option of layer.kind === 'tiles' ? SELECTOR_OPTIONS : ROLES) {
      lists[option] = correctOption(lists[option], option, correction, base, layer);
      if (option !== roleOf(correction) || correction[2] === undefined) continue;
      lists[option]
        = await narrowExclusions(lists[option], selectorOf(correction), layer.name, probe, notes);
    }
  }
  const needsMarkers = base.options?.markers || String(lists.markers) !== String(markers);
  return { ...lists, markers: needsMarkers ? lists.markers : undefined };
}
