// The ways out of the editor: the address, a link, a curl command, downloads.
import { arcd } from '../api.js';
import { byId, copy, html, toast } from '../dom.js';
import { writeLink } from '../state/link.js';
import { store } from '../state/store.js';

/** @import { Scene } from '../views/scene.js' */

/** Milliseconds. Browsers ration changes to the address. */
const ADDRESS_DELAY = 250;

/** A longer body goes through stdin, since systems limit the length of an argument. */
const MAX_ARGUMENT = 8000;

const MEDIA_TYPES = { json: 'application/json', csv: 'text/csv', svg: 'image/svg+xml' };

/** For a POSIX shell. @param {string} text */
const quote = (text) => `'${text.replaceAll('\'', '\'\\\'\'')}'`;

/** @param {Scene} scene */
function curlOf({ state, request }) {
  const start = `curl ${quote(`${arcd.url}/${state.view}`)}`;
  const body = JSON.stringify(request);
  return body.length > MAX_ARGUMENT
    ? `${start} --data-binary @- <<'JSON'\n${body}\nJSON\n`
    : `${start} -d ${quote(body)}`;
}

/** @type {(scene: Scene, format: keyof typeof MEDIA_TYPES) => Promise<void>} */
async function download({ state: { view }, request }, format) {
  const text = format === 'json'
    ? JSON.stringify(await arcd[view](/** @type {any} */ (request)), null, 2)
    : await arcd[format](view, request);
  const href = URL.createObjectURL(new Blob([text], { type: MEDIA_TYPES[format] }));
  html('a', { href, download: `${view}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function copyLink() {
  const { fragment, isWhole } = await writeLink(store.state);
  await copy(new URL(fragment, location.href).href, isWhole
    ? 'Link copied.'
    : 'Link copied. The level is too big for a link, so send its files with it.');
}

/** @param {() => Scene | undefined} lastGood */
export function initSharing(lastGood) {
  /** @param {(scene: Scene) => Promise<void>} action */
  const withScene = (action) => () => {
    const scene = lastGood();
    if (scene) action(scene).catch((error) => toast(error.message));
  };
  byId('copy-link').onclick = copyLink;
  byId('copy-curl').onclick = withScene((scene) => copy(curlOf(scene), 'curl command copied.'));
  for (const format of /** @type {const} */ (['json', 'csv', 'svg'])) {
    byId(`download-${format}`).onclick = withScene((scene) => download(scene, format));
  }
  byId('export-menu').onclick = () => byId('export-menu').hidePopover();

  let timer = 0;
  // Else a change just before could write over a link that has been pasted into the address bar.
  addEventListener('hashchange', () => clearTimeout(timer));
  store.listen((state) => {
    clearTimeout(timer);
    // A link that has only been opened stays as it is, with whatever could not be read in it.
    if (!store.canUndo && !store.canRedo) return void (byId('link-note').hidden = true);
    timer = setTimeout(async () => {
      const { fragment, isWhole } = await writeLink(state);
      if (state !== store.state) return;
      history.replaceState(null, '', fragment);
      byId('link-note').hidden = isWhole || !state.level;
    }, ADDRESS_DELAY);
  });
}
