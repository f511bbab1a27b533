// Helpers that create and update DOM elements. Strings are always inserted as text and never parsed
// as markup, so names from a user's files cannot inject HTML.

/**
 * A child of an element. False, null and undefined are skipped, which allows `test && child`.
 * @typedef {Node | string | false | null | undefined} Child
 */
/** @typedef {(event: any) => unknown} Listener */
/** @typedef {Record<string, string | number | boolean | undefined | Listener>} Props */

/**
 * Sets an element's props and children. A function prop such as `onclick` becomes an event
 * listener. Any other prop becomes an attribute, unless it is false or undefined.
 * @template {Element} E
 * @param {E} element
 * @param {Props} props
 * @param {Child[]} children
 */
function initElement(element, props, children) {
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, '');
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  setChildren(element, ...children);
  return element;
}

/**
 * Creates an HTML element with the given attributes, listeners and children.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {Child[]} children
 */
export const html = (tag, props = {}, ...children) =>
  initElement(document.createElement(tag), props, children);

/**
 * Creates an SVG element with the given attributes, listeners and children.
 * @type {(tag: string, props: Props, ...children: Child[]) => SVGElement}
 */
export const svg = (tag, props, ...children) =>
  initElement(document.createElementNS('http://www.w3.org/2000/svg', tag), props, children);

/**
 * Creates an icon from the symbol `i-NAME` in index.html.
 * @param {string} name
 */
export const icon = (name) =>
  svg('svg', { 'class': 'icon', 'aria-hidden': 'true' }, svg('use', { href: `#i-${name}` }));

/**
 * Creates a decorative SVG image of the path data `d`, stretched to fill the element.
 * @type {(viewBox: string, d: string) => SVGElement}
 */
export const pathIcon = (viewBox, d) =>
  svg('svg', { viewBox, 'preserveAspectRatio': 'none', 'aria-hidden': 'true' }, svg('path', { d }));

/**
 * Returns the element with this id, which must exist.
 * @param {string} id
 */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Replaces an element's children. If a descendant had the keyboard focus, the new element with the
 * same id gets it.
 * @param {Element} element
 * @param {Child[]} children
 */
export function setChildren(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement?.id;
  element.replaceChildren(...children.filter((child) => child instanceof Node || isText(child)));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {Child} child */
const isText = (child) => typeof child === 'string';

/**
 * Moves the keyboard focus to the first control of a panel that is shown.
 * @param {string} id
 */
export function focusPanel(id) {
  const controls = byId(id).querySelectorAll('button, input, select, summary');
  const first = [...controls].find((each) => each.checkVisibility());
  if (first instanceof HTMLElement) first.focus();
}

let pendingJobs = 0;

/**
 * Wraps an async task so that the stage has aria-busy="true" while any such task runs. The browser
 * tests wait on that attribute.
 * @template {unknown[]} Args
 * @param {(...args: Args) => Promise<void>} task
 * @returns {(...args: Args) => Promise<void>}
 */
export const withBusy = (task) => async (...args) => {
  byId('stage').ariaBusy = String(++pendingJobs > 0);
  try {
    await task(...args);
  } finally {
    byId('stage').ariaBusy = String(--pendingJobs > 0);
  }
};

/**
 * Makes the browser download `text` as a file. `type` is its MIME type.
 * @type {(name: string, text: string, type?: string) => void}
 */
export function download(name, text, type = 'application/octet-stream') {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let toastTimer = 0;

/**
 * Shows a short message for a few seconds. Screen readers announce it too.
 * @param {string} text
 */
export function toast(text) {
  const element = byId('toast');
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), 2000 + 50 * text.length);
}

/**
 * Copies text to the clipboard. A toast reports success, or that the browser did not allow it.
 * @param {string} text
 * @param {string} message The toast to show on success.
 */
export async function copyText(text, message) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // navigator.clipboard does not exist on a page served over plain HTTP by another machine.
    document.addEventListener('copy', (event) => {
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
    }, { once: true });
    if (!document.execCommand('copy')) return toast('The browser did not allow copying.');
  }
  toast(message);
}
