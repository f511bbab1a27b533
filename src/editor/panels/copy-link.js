// The Copy link button.
import { byId, copyText } from '../dom.js';
import { linkGapOf, writePermalink } from '../state/permalink.js';
import { store } from '../state/store.js';

function copyPermalink() {
  const { state } = store;
  const hasOtherLevels = state.project?.id && state.project.levels?.[1];
  const gap = linkGapOf(state) ?? (hasOtherLevels ? 'It has only the level that is shown.' : '');
  copyText(new URL(writePermalink(state), location.href).href, `Link copied. ${gap}`.trim());
}

/** Sets up the button. */
export function initCopyLink() {
  byId('copy-link').onclick = copyPermalink;
}
