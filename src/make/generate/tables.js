// Declares the types of the JSON that describe.c prints, and has helpers that the generators share.

/**
 * @typedef {object} Field
 * @property {string} name The field's name. A list's item has none.
 * @property {'number' | 'time' | 'integer' | 'boolean' | 'choice' | 'string' | 'object' | 'list'
 *   | 'ignored'} type A time is seconds, or frames such as "12f". An ignored field takes any value.
 * @property {boolean} required
 * @property {boolean} allowsSingleItem Whether a lone item is accepted instead of a list.
 * @property {string} [alias] A second name that requests may use.
 * @property {string} [about] The description for users.
 * @property {string} [typeName] The name of the field's schema and TypeScript type, if it has one.
 * @property {'not negative' | 'positive' | 'not zero'} [sign]
 * @property {'array' | 'first' | 'place'} [shorthand] A shorter form of an object: an array of its
 *   members, the value of its first member, or a place's marker name or [x, y].
 * @property {number | boolean} [default]
 * @property {number} [maximum] The largest value, or for a list the largest number of items.
 * @property {number} [exclusiveMaximum]
 * @property {string[]} [choices]
 * @property {Field} [item] The type of a list's items.
 * @property {Field[]} [members] The fields of an object.
 *
 * @typedef {{ path: string, get: boolean, post: boolean, isSolver: boolean,
 *   hasBodyFields: boolean, fields: Field[] }} Route
 * @typedef {{ version: string, common: Field[], routes: Route[] }} Tables
 */

/**
 * Returns the prefix of a route's type names, such as "Jump" for /jump.
 * @type {(route: Route) => string}
 */
export const typePrefixOf = ({ path }) => path[1].toUpperCase() + path.slice(2);

/**
 * Returns the names of the common fields of which a solver has its own version.
 * @type {(route: Route, common: Field[]) => string[]}
 */
export const replacedFieldsOf = ({ isSolver, fields }, common) => common.map(({ name }) => name)
  .filter((name) => isSolver && fields.some((field) => field.name === name));

/**
 * Returns a field's description, followed by its default if it has one.
 * @type {(field: Field) => string}
 */
export const descriptionOf = (field) =>
  [field.about, field.default !== undefined && `Default ${field.default}.`]
    .filter(Boolean).join(' ');

/**
 * Returns the members of an object or of a list's items, and an empty array for other fields.
 * @type {(field: Field) => Field[]}
 */
export const membersOf = (field) => (field.item ?? field).members ?? [];

/**
 * Breaks text at spaces into lines of at most `width` characters. A longer word is kept whole.
 * @type {(text: string, width: number) => string[]}
 */
export const wrap = (text, width) =>
  text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, 'g')) ?? [];
