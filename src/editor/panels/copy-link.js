// The Copy link button.
import { byId, copyText } from '../dom.js';
import { writePermalink } from '../state/permalink.js';
import { store } from '../state/store.js';

function copyPermalink() {
  const { fragment, isComplete } = writePermalink(store.state);
  copyText(new URL(fragment, location.href).href, isComplete
    ? 'Link copied.'
    : 'Link copied. The level is too big for a link, so send its files with it.');
}

/** Sets up the button. */
export function initCopyLink() {
  byId('copy-link').onclick = copyPermalink;
}
