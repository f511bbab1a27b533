// Picks say which layers of a level, or which parts of a layer, are solid, one-way, hazards or
// ladders. For each of those roles they list the selectors that /level takes: "Layer" or
// "Layer:part", with a leading "!" to exclude it.

/** @import { Layer, LayerPart, Level, Role } from '../../client.js' */

/**
 * The selectors for each role.
 * @typedef {Record<Role, string[]>} Picks
 */

/** The roles that a layer or a part can have. */
export const ROLES = /** @type {const} */ (['solid', 'one_way', 'hazard', 'ladder']);

/**
 * Builds picks by calling `selectorsOf` for each role.
 * @type {(selectorsOf: (role: Role) => string[]) => Picks}
 */
export const byRole = (selectorsOf) =>
  /** @type {Picks} */ (Object.fromEntries(ROLES.map((role) => [role, selectorsOf(role)])));

/** Returns picks that select nothing. */
export const noPicks = () => byRole(() => []);

/**
 * Returns the selector without its leading "!", if it has one.
 * @param {string} selector
 */
export const withoutNegation = (selector) => selector.replace(/^!/, '');

/**
 * Returns whether the selector, negated or not, names the layer or one of its parts.
 * @type {(selector: string, name: string) => boolean}
 */
export const selectsLayer = (selector, name) =>
  [selector, withoutNegation(selector)]
    .some((text) => text === name || text.startsWith(`${name}:`));

/**
 * Returns the picks that the service used to read a level, as the basis for the user's changes.
 * @type {(level: Level) => Picks}
 */
export const guessedPicks = ({ options, layers }) => byRole((role) => {
  // Commas separate the selectors, but a layer's name may contain commas too.
  const names = layers.map(({ name }) => name).filter((name) => name.includes(','));
  const selectors = [];
  for (let rest = options?.[role] ?? ''; rest;) {
    const name = names.find((text) => withoutNegation(rest).startsWith(text)) ?? '';
    const end = `${rest},`.indexOf(',', name.length);
    if (end > 0) selectors.push(rest.slice(0, end));
    rest = rest.slice(end + 1);
  }
  return selectors;
});

/**
 * Returns new picks in which `part` has the role `newRole`, which may be "none". Without `part`,
 * the whole layer gets the role.
 * @type {(picks: Picks, newRole: string, layer: Layer, part?: LayerPart) => Picks}
 */
export function assignRole(picks, newRole, layer, part) {
  const { selector, role: oldRole } = part ?? { selector: layer.name, role: layer.role };
  return byRole((role) => {
    const others = picks[role].filter((text) =>
      (part ? withoutNegation(text) !== selector : !selectsLayer(text, selector)));
    if (role === newRole) return [...others, selector];
    // Another role needs a "!" selector if it might still match through the same layer. So does
    // one_way when a one-way part becomes solid, as the part may have a one-way property of its
    // own.
    const needsExclusion
      = others.some((text) => text === withoutNegation(text) && selectsLayer(text, layer.name))
        || (role === 'one_way' && newRole === 'solid' && oldRole === 'one_way');
    return needsExclusion ? [...others, `!${selector}`] : others;
  });
}
