// Rewords the service's error messages and warnings for the editor's users. API field names become
// the labels on the page, and long numbers are rounded.
import { roundForDisplay } from './numbers.js';
import { ENGINES, engineLabel } from './state/engines.js';
import { FIELDS } from './state/fields.js';

/** @import { Field } from './state/field-types.js' */

/**
 * Phrases that make sense only to an API user, each with its replacement.
 * @type {[RegExp, string][]}
 */
const MESSAGE_REPLACEMENTS = [
  [/the jump ends at (\S+), so \d+ of the events.*/, 'the jump ends at $1 s, before an air jump'],
  [/so the release at (\S+) never happens/, 'before the Tap length of $1 s is up'],
  [/with ground set to level the throw follows the floors/, 'set Ground to the level’s floors'],
  [/rescale the units: .*/, 'switch on Engine unit, and enter how long its unit is'],
  [/leave it room with avoid and clearance/, 'use Go round obstacles, with a Clearance'],
  [/raise bounce_threshold or give max_time/, 'or set a Fuse'],
  [/give another \[x, y\], or a marker.*/, 'drag it to a floor'],
  [/; see springs and passages/, ''],
  [/; see doors and platforms/, ', so the search ignores them'],
  [/\bsolid \d+/g, 'a solid'],
  [/\b(the )?origin\b/g, 'the start'],
  [/^fps\b/, 'the frame rate'],
  [/floor in (\S+) with/, 'floor in $1 s with'],
  [/change duration\b/, 'change Duration'],
  [/, and \d+ are left of the limit of (\d+) frames.*/, ', over the limit of $1; lower fps'],
  [/, send a smaller batch.*|; send only the solids.*/, ''],
  [/(lower|raise) fps\b/g, '$1 the frame rate'],
  [/(nearest|this) fps\b/g, '$1 frame rate'],
  [/magnitude limit/g, 'limit'],
];

/**
 * Makes the first letter of a non-empty string upper case.
 * @param {string} text
 */
export const capitalise = (text) => text[0].toUpperCase() + text.slice(1);

/** Matches a text that starts with an address, a path or the name of a file. */
const STARTS_WITH_NAME = /^(\S*\/|[^\s"]+\.[a-z]|[^:;,"]+\.[a-z][\w-]*[:,] )/i;

/**
 * Capitalises the text unless it starts with a name, and adds a full stop if it has none.
 * @param {string} text
 */
const toSentence = (text) =>
  (STARTS_WITH_NAME.test(text) ? text : capitalise(text)).replace(/([^.])$/, '$1.');

/**
 * Puts each name in quotation marks and joins them with commas.
 * @param {string[]} names
 */
export const quoteNames = (names) => names.map((name) => `“${name}”`).join(', ');

/**
 * Returns the editor's field for a dotted path in a request, or undefined if there is none. For a
 * group such as `origin`, it returns the group's first field.
 * @type {(view: string, path: string) => Field | undefined}
 */
export function fieldAt(view, path) {
  const name = path.replace(/^character\.(jump\.|(?=body))/, '')
    .replace('character.run_speed', 'horizontal_speed').replace(/^springs\.\d+\./, 'spring_');
  return FIELDS.get(`${view}.${name}`) ?? FIELDS.get(name) ?? FIELDS.get(`jump.${name}`)
    ?? [...FIELDS.values()].find(({ key }) => key.startsWith(`${view}.${name}.`));
}

/**
 * Rewords a solver's message as a sentence that uses the labels of the fields in `view`.
 * @type {(message: string, view: string) => string}
 */
export function rewordMessage(message, view) {
  const text = MESSAGE_REPLACEMENTS
    .reduce((result, [from, to]) => result.replace(from, to), message)
    .replace(/"[^"]*"|\w+:\/\/\S+|\b[a-z][a-z\d]*([_.][a-z\d]+)*\b/g, (name) => {
      if (ENGINES.has(name)) return engineLabel(name);
      // Quoted names and addresses are the user's own.
      if (!/[_.]/.test(name) || /[":]/.test(name)) return name;
      return fieldAt(view, name)?.label ?? name.replace(/^character\./, '').replace(/[_.]/g, ' ');
    })
    .replace(/\d+\.\d{4,}(e[-+]?\d+)?/g, (number) => String(roundForDisplay(Number(number), 5)))
    .replace(/\b1e9\b/, 'a billion');
  return toSentence(text);
}

/**
 * Rewords a message from /level as a sentence about dropped files. Quoted text comes from the
 * user's files, and is left unchanged.
 * @param {string} message
 */
export const rewordLevelMessage = (message) => toSentence(message
  .replace('; a shell may have removed them', '')
  .replace(/ without join$/, ' with Join rooms off')
  .replace(/,? (or several files )?as \{"files".*/, '')
  .replace(/"[^"]*"|\b(send|sent|one_way)\b/g, (text, word) =>
    (word ? { send: 'drop', sent: 'dropped' }[String(word)] ?? 'one-way' : text)));
