// The ways out of the editor: a link, a curl command, downloads.
import { freshScene } from '../answer.js';
import { arcd } from '../api.js';
import { byId, copy, download, toast } from '../dom.js';
import { pictureOf } from '../stage/picture.js';
import { writeLink } from '../state/link.js';
import { store } from '../state/store.js';
import { plainWords } from '../words.js';

/** @import { Solver } from '../../client.js' */
/** @import { Scene } from '../views/scene.js' */

/** @typedef {NonNullable<Scene['source']>} Source */

/** A longer body goes through stdin, since systems limit the length of an argument. */
const MAX_ARGUMENT = 8000;

/** For a POSIX shell. @param {string} text */
const quote = (text) => `'${text.replaceAll('\'', '\'\\\'\'')}'`;

/** One request, or a batch that has the level once. @type {(source: Source) => any} */
function bodyOf({ requests }) {
  const all = Object.values(requests);
  const items = all.map((request) => ({ ...request, level: undefined }));
  return all.length === 1 ? all[0] : { defaults: { level: all[0].level }, items };
}

/** @param {Source} source */
function curlOf(source) {
  const start = `curl ${quote(`${arcd.url}/${source.solver}`)}`;
  const body = JSON.stringify(bodyOf(source));
  return body.length > MAX_ARGUMENT
    ? `${start} --data-binary @- <<'JSON'\n${body}\nJSON\n`
    : `${start} -d ${quote(body)}`;
}

/** Several arcs get a first column with the name of each. @param {Source} source */
async function csvOf({ solver, requests }) {
  const names = Object.keys(requests);
  const tables = await Promise.all(names.map((name) =>
    arcd.csv(/** @type {Solver} */ (solver), /** @type {any} */ (requests[name]))));
  if (tables.length === 1) return tables[0];
  return tables.flatMap((table, i) => table.split(/(?<=\n)/)
    .map((row, k) => (k > 0 ? `${names[i]},${row}` : i === 0 ? `arc,${row}` : ''))).join('');
}

/** @type {Record<string, (source: Source, scene: Scene) => unknown>} By the button's id. */
const EXPORTS = {
  'copy-curl': (source) => copy(curlOf(source), 'curl command copied.'),
  'copy-settings': (_, { engine }) => copy(engine?.settings ?? '', 'Settings copied.'),
  'download-json': async (source) => download(`${source.solver}.json`,
    JSON.stringify(await arcd[source.solver](bodyOf(source)), null, 2), 'application/json'),
  'download-csv': async (source) =>
    download(`${source.solver}.csv`, await csvOf(source), 'text/csv'),
  'download-svg': (_, scene) =>
    download(`${scene.state.view}.svg`, pictureOf(scene), 'image/svg+xml'),
};

/** @param {string} id */
async function runExport(id) {
  const scene = freshScene();
  if (!scene) return;
  if (!scene.source) return toast(`${scene.verdict.title}, so there is nothing to take.`);
  try {
    await EXPORTS[id](scene.source, scene);
  } catch (error) {
    toast(plainWords(/** @type {Error} */ (error).message, scene.state.view));
  }
}

function copyLink() {
  const { fragment, isWhole } = writeLink(store.state);
  copy(new URL(fragment, location.href).href, isWhole
    ? 'Link copied.'
    : 'Link copied. The level is too big for a link, so send its files with it.');
}

export function initSharing() {
  byId('copy-link').onclick = copyLink;
  for (const id of Object.keys(EXPORTS)) byId(id).onclick = () => runExport(id);
  byId('export-menu').onclick = () => byId('export-menu').hidePopover();
}
