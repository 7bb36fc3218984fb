// Turns what the mouse, the wheel and fingers do over a pane into pointing, dragging and zooming.
/* exported followGestures */
/* global clamp */

/** @typedef {{x: number, y: number}} Spot */

/**
 * Spots are in the window's CSS pixels.
 * @typedef {object} Gestures
 * @property {(spot: Spot | null) => void} point
 * @property {(from: Spot, to: Spot, grabbed: Element | null) => void} drag A pinch drags too, but grabs nothing.
 * @property {(factor: number, spot: Spot) => void} zoom
 * @property {(spot: Spot) => void} toggleZoom
 */

/** @param {MouseEvent} event */
function spotOf({ clientX: x, clientY: y }) {
  return { x, y };
}

/** @param {Spot[]} fingers One or two. */
function gripOf([first, second = first]) {
  const middle = { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 };
  return { middle, span: Math.max(1, Math.hypot(first.x - second.x, first.y - second.y)) };
}

/** @param {HTMLElement} pane */
function liesInScrollingPage(pane) {
  return [document.documentElement, pane.closest('main')].some((box) => box && box.scrollHeight > box.clientHeight + 1);
}

/**
 * @param {HTMLElement} pane
 * @param {Gestures} gestures
 */
function followGestures(pane, gestures) {
  /** @type {Map<number, Spot>} The pointers that are down. */
  const held = new Map();
  /** @type {Element | null} */
  let grabbed = null;

  pane.onpointerdown = (event) => {
    if (event.button !== 0) return;
    const spot = spotOf(event);
    held.set(event.pointerId, spot);
    grabbed = held.size === 1 ? /** @type {Element} */ (event.target) : null;
    pane.setPointerCapture(event.pointerId);
    // A finger may be about to scroll the page, so it must not move the slider yet.
    if (event.pointerType !== 'touch') gestures.drag(spot, spot, grabbed);
    gestures.point(held.size === 1 ? spot : null);
  };
  pane.onpointermove = (event) => {
    if (held.has(event.pointerId)) {
      const before = gripOf([...held.values()]);
      held.set(event.pointerId, spotOf(event));
      const after = gripOf([...held.values()]);
      if (held.size > 1) gestures.zoom(after.span / before.span, before.middle);
      gestures.drag(before.middle, after.middle, grabbed);
    }
    if (held.size === 0 || grabbed) gestures.point(spotOf(event));
  };
  pane.onpointerup = (event) => held.delete(event.pointerId);
  pane.onpointercancel = (event) => {
    held.delete(event.pointerId);
    gestures.point(null);
  };
  // A finger leaves as it lifts, which is when its pixel's values can be seen.
  pane.onpointerleave = (event) => {
    if (event.pointerType !== 'touch') gestures.point(null);
  };
  pane.ondblclick = (event) => gestures.toggleZoom(spotOf(event));

  // Or two fingers that move up or down would scroll the page, and end the pinch.
  pane.addEventListener('touchmove', (event) => {
    if (event.touches.length > 1 && event.cancelable) event.preventDefault();
  }, { passive: false });

  pane.onwheel = (event) => {
    // A pinch on a trackpad comes as the wheel with Ctrl.
    if (!event.ctrlKey && liesInScrollingPage(pane)) return;
    event.preventDefault();
    gestures.zoom(2 ** clamp(-event.deltaY / 200, -1, 1), spotOf(event));
  };
}
