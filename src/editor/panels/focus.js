// Keeps the keyboard's focus on the page when the button that has it goes away.
import { onAnswer } from '../answer.js';
import { byId } from '../dom.js';

/**
 * Moves the focus on if a pressed button has been hidden or removed, as a route's Open button is:
 * to the first button of its card if the card is still there, and otherwise to the stage.
 */
export function initFocusKeeping() {
  /** @type {{ button: Element, card: Element | null } | undefined} */
  let pressed;
  addEventListener('click', ({ target }) => {
    const button = target instanceof Element && target.closest('button');
    const hasFocus = button && button === document.activeElement;
    pressed = hasFocus ? { button, card: button.closest('.card') } : undefined;
  }, { capture: true });

  /** @param {Element} element */
  const isShown = (element) => element.getClientRects().length > 0;
  function keepFocus() {
    if (!pressed || isShown(pressed.button)) return;
    const { button, card } = pressed;
    pressed = undefined;
    if (document.activeElement !== document.body && document.activeElement !== button) return;
    const next = [...card?.querySelectorAll('button') ?? []].find(isShown) ?? byId('world');
    next.focus({ preventScroll: true });
  }
  // The other listeners redraw the panels first.
  onAnswer(() => queueMicrotask(keepFocus));
}
