// The exports of a scene: a curl command, the engine's settings, and JSON, CSV and SVG downloads.
import { freshScene } from '../answer.js';
import { SLOW_REPLY_MS } from '../api.js';
import { arcd, serviceUrl } from '../backend.js';
import { byId, copyText, download, toast } from '../dom.js';
import { rewordMessage } from '../messages.js';
import { sceneToSvg } from '../stage/svg-export.js';

/** @import { Solver } from '../../client.js' */
/** @import { Scene } from '../views/scene.js' */

/** @typedef {NonNullable<Scene['source']>} Source */

/**
 * The longest request body to pass as an argument to curl, in characters. A longer one is sent on
 * stdin, since operating systems limit the length of an argument.
 */
const MAX_ARGUMENT = 8000;

/**
 * Quotes text as one argument for a POSIX shell.
 * @param {string} text
 */
const shellQuote = (text) => `'${text.replaceAll('\'', '\'\\\'\'')}'`;

/**
 * Returns the scene's only request, or a batch of its requests that includes the level once.
 * @type {(source: Source) => any}
 */
function requestBodyOf({ requests }) {
  const all = Object.values(requests);
  const items = all.map((request) => ({ ...request, level: undefined }));
  return all.length === 1 ? all[0] : { defaults: { level: all[0].level }, items };
}

/** @param {Source} source */
function curlOf(source) {
  const start = `curl ${shellQuote(`${serviceUrl}/${source.solver}`)}`;
  const body = JSON.stringify(requestBodyOf(source));
  return body.length > MAX_ARGUMENT
    ? `${start} --data-binary @- <<'JSON'\n${body}\nJSON\n`
    : `${start} -d ${shellQuote(body)}`;
}

/**
 * Fetches the frames as CSV. With several arcs, an extra first column names the arc of each row.
 * @param {Source} source
 */
async function csvOf({ solver, requests }) {
  const names = Object.keys(requests);
  const tables = await Promise.all(names.map((name) =>
    arcd.csv(/** @type {Solver} */ (solver), /** @type {any} */ (requests[name]))));
  if (tables.length === 1) return tables[0];
  return tables.flatMap((table, i) => table.split(/(?<=\n)/)
    .map((row, k) => (k > 0 ? `${names[i]},${row}` : i === 0 ? `arc,${row}` : ''))).join('');
}

/**
 * The action of each export button, by the button's id.
 * @type {Record<string, (source: Source, scene: Scene) => unknown>}
 */
const EXPORT_FORMATS = {
  'copy-curl': (source) => copyText(curlOf(source), 'curl command copied.'),
  'copy-settings': (_, { engine }) => copyText(engine?.settings ?? '', 'Settings copied.'),
  'download-json': async (source) => download(`${source.solver}.json`,
    JSON.stringify(await arcd[source.solver](requestBodyOf(source)), null, 2), 'application/json'),
  'download-csv': async (source) =>
    download(`${source.solver}.csv`, await csvOf(source), 'text/csv'),
  'download-svg': (_, scene) =>
    download(`${scene.state.view}.svg`, sceneToSvg(scene), 'image/svg+xml'),
};

/** @param {string} id */
async function runExport(id) {
  const scene = freshScene();
  if (!scene) return;
  if (!scene.source) return toast(`${scene.status.title}, so there is nothing to take.`);
  const timer
    = setTimeout(toast, SLOW_REPLY_MS, 'Waiting for arcd. The download starts when it answers.');
  try {
    await EXPORT_FORMATS[id](scene.source, scene);
  } catch (error) {
    toast(rewordMessage(/** @type {Error} */ (error).message, scene.state.view));
  } finally {
    clearTimeout(timer);
  }
}

/** Sets up the export buttons. */
export function initSharing() {
  for (const id of Object.keys(EXPORT_FORMATS)) byId(id).onclick = () => runExport(id);
  byId('export-menu').onclick = () => byId('export-menu').hidePopover();
}
