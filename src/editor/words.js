// The service's messages, in the page's own labels and digits.
import { brief } from './numbers.js';
import { ENGINES, engineLabel } from './state/engines.js';
import { FIELDS } from './state/fields.js';

/** @import { Field } from './state/fields.js' */

/** Phrases that would send the reader to the API. @type {[RegExp, string][]} */
const PHRASES = [
  [/the jump ends at (\S+), so \d+ of the events.*/, 'the jump ends at $1 s, before an air jump'],
  [/so the release at (\S+) never happens/, 'before the Tap length of $1 s is up'],
  [/with ground set to level the throw follows the floors/, 'set Ground to the level’s floors'],
  [/rescale the units: .*/, 'switch on Engine unit, and enter how long its unit is'],
  [/leave it room with avoid and clearance/, 'use Go round obstacles, with a Clearance'],
  [/raise bounce_threshold or give max_time/, 'or set a Fuse'],
  [/give another \[x, y\], or a marker.*/, 'drag it to a floor'],
  [/; see springs and passages/, ''],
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

/** @param {string} text */
export const caption = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {string} text */
const sentence = (text) => caption(text).replace(/([^.])$/, '$1.');

/** @param {string[]} names */
export const listed = (names) => names.map((name) => `“${name}”`).join(', ');

/**
 * The field that the service means by a path, or the first of a group such as `origin`.
 * @type {(view: string, path: string) => Field | undefined}
 */
export function fieldAt(view, path) {
  const name = path.replace(/^character\.(jump\.|(?=body))/, '')
    .replace('character.run_speed', 'horizontal_speed').replace(/^springs\.\d+\./, 'spring_');
  return FIELDS.get(`${view}.${name}`) ?? FIELDS.get(name) ?? FIELDS.get(`jump.${name}`)
    ?? [...FIELDS.values()].find(({ key }) => key.startsWith(`${view}.${name}.`));
}

/** @type {(message: string, view: string) => string} */
export function plainWords(message, view) {
  const text = PHRASES.reduce((sum, [from, to]) => sum.replace(from, to), message)
    .replace(/\b[a-z][a-z\d]*([_.][a-z\d]+)*\b/g, (name) => {
      if (ENGINES.has(name)) return engineLabel(name);
      if (!/[_.]/.test(name)) return name;
      return fieldAt(view, name)?.label ?? name.replace(/^character\./, '').replace(/[_.]/g, ' ');
    })
    .replace(/\d+\.\d{4,}(e[-+]?\d+)?/g, (number) => String(brief(Number(number), 5)))
    .replace(/\b1e9\b/, 'a billion');
  return sentence(text);
}

/** What is in quotation marks is the user's, and stays. @param {string} message */
export const levelWords = (message) => sentence(message
  .replace(/,? (or several files )?as \{"files".*/, '')
  .replace(/"[^"]*"|\b(send|sent|one_way)\b/g, (text, word) =>
    (word ? { send: 'drop', sent: 'dropped' }[String(word)] ?? 'one-way' : text)));
