// The pictures of one frame, in panes that zoom and pan together.
/* exported Viewer */
/* global byId, element */

/** @typedef {'side' | 'slider' | 'blink' | 'heat'} Mode */

const largestZoom = 64;

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** @param {Region} region */
function regionStyle([x, y, width, height]) {
  return `--x: ${x}; --y: ${y}; --width: ${width}; --height: ${height}`;
}

/**
 * @param {'golden' | 'new' | 'heat'} kind
 * @param {string} source
 * @param {Size} size
 */
function pictureLayer(kind, source, size) {
  const label = { golden: 'Golden', new: 'New', heat: 'Difference' }[kind];
  const layer = element('div', { class: `layer ${kind}` },
    element('img', { src: source, alt: label, style: regionStyle([0, 0, ...size]) }),
    element('span', { class: 'label' }, label));
  if (kind === 'heat') layer.append(element('span', { class: 'legend' }, '2', element('i', {}), '64+ levels'));
  return layer;
}

class Viewer {
  constructor() {
    this.stage = byId('stage');
    this.buttons = [...byId('modes').querySelectorAll('button')];
    /** @type {{frame: Frame, ignored: Region[]} | null} */
    this.shown = null;
    /** @type {Mode} The user's choice, which outlasts frames that cannot show it. */
    this.mode = 'side';
    /** @type {Size} Spans both pictures. */
    this.size = [1, 1];
    /** @type {{zoom: number, x: number, y: number} | null} The point in the middle of each pane; null to fit. */
    this.focus = null;
    this.split = 0.5;

    for (const button of this.buttons) button.onclick = () => this.setMode(/** @type {Mode} */ (button.dataset.mode));
    byId('zoom-in').onclick = () => this.zoomBy(2);
    byId('zoom-out').onclick = () => this.zoomBy(0.5);
    byId('zoom-fit').onclick = () => this.fit();
    byId('zoom-worst').onclick = () => this.zoomToWorst();
    new ResizeObserver(() => this.layOut()).observe(this.stage);
  }

  /**
   * @param {Frame} frame
   * @param {Region[]} ignored
   */
  show(frame, ignored) {
    const [golden, rendered] = frame.comparison?.sizes ?? [frame.size, frame.size];
    this.shown = { frame, ignored };
    this.size = [Math.max(golden[0], rendered[0]), Math.max(golden[1], rendered[1])];
    this.focus = null;
    byId('zoom-worst').toggleAttribute('disabled', !frame.comparison?.worst);
    this.setMode(this.mode);
  }

  /** @param {Mode} mode */
  setMode(mode) {
    this.mode = mode;
    if (!this.shown) return;
    const { pictures, size, comparison } = this.shown.frame;
    const rendered = pictureLayer('new', pictures.new, size);
    const golden = pictures.golden && comparison && pictureLayer('golden', pictures.golden, comparison.sizes[0]);
    const heat = pictures.heat_map && pictureLayer('heat', pictures.heat_map, this.size);

    /** @type {Record<string, HTMLElement[][] | null>} For each mode that this frame can show, its panes' layers. */
    const layouts = {
      side: golden && heat ? [[golden], [rendered], [heat]] : [[rendered]],
      slider: golden && heat ? [[golden, rendered]] : null,
      blink: golden && heat ? [[golden, rendered]] : null,
      heat: heat ? [[heat]] : null,
    };
    const actual = layouts[mode] ? mode : 'side';
    for (const button of this.buttons) {
      button.disabled = !layouts[button.dataset.mode ?? ''];
      button.setAttribute('aria-pressed', String(button.dataset.mode === actual));
    }
    this.stage.replaceChildren(...(layouts[actual] ?? []).map((layers) => this.makePane(actual, layers)));
    if (golden && heat && actual === 'side') {
      const copies = [golden, rendered].map((layer) => /** @type {HTMLElement} */ (layer.cloneNode(true)));
      this.stage.append(this.makePane('slider spare', copies)); // Fills the corner that two columns leave.
    }
    this.layOut();
  }

  /**
   * @param {string} classes
   * @param {HTMLElement[]} layers
   */
  makePane(classes, layers) {
    const pane = element('figure', { class: `pane ${classes}` }, ...layers);
    const worst = this.shown?.frame.comparison?.worst;
    if (worst) pane.append(element('div', { class: 'mark worst', style: regionStyle(worst.window) }));
    for (const region of this.shown?.ignored ?? []) {
      pane.append(element('div', { class: 'mark ignored', style: regionStyle(region) }));
    }
    if (pane.matches('.slider')) pane.append(element('div', { class: 'divider' }));

    pane.onwheel = (event) => {
      event.preventDefault();
      this.zoomBy(2 ** clamp(-event.deltaY / 200, -1, 1), this.pointAt(pane, event));
    };
    pane.ondblclick = (event) => (this.focus ? this.fit() : this.zoomBy(8, this.pointAt(pane, event)));
    pane.onpointerdown = (event) => this.beginDrag(pane, event);
    pane.onpointermove = (event) => this.showPosition(this.pointAt(pane, event));
    pane.onpointerleave = () => this.showPosition({ x: -1, y: -1 });
    return pane;
  }

  /**
   * A drag moves the slider if it starts on it or if there is nothing to pan.
   * @param {HTMLElement} pane
   * @param {PointerEvent} start
   */
  beginDrag(pane, start) {
    if (start.button !== 0) return;
    const onDivider = start.target !== pane;
    const slides = pane.matches('.slider') && (onDivider || !this.focus);
    const from = this.view();
    /** @param {PointerEvent} event */
    const move = (event) => {
      if (slides) {
        this.split = clamp((event.clientX - pane.getBoundingClientRect().left) / pane.clientWidth, 0, 1);
      } else if (this.focus) {
        this.focus.x = clamp(from.x - (event.clientX - start.clientX) / from.zoom, 0, this.size[0]);
        this.focus.y = clamp(from.y - (event.clientY - start.clientY) / from.zoom, 0, this.size[1]);
      }
      this.place();
    };
    pane.setPointerCapture(start.pointerId);
    pane.addEventListener('pointermove', move);
    pane.onlostpointercapture = () => pane.removeEventListener('pointermove', move);
    move(start);
  }

  /** @param {{x: number, y: number}} point */
  showPosition({ x, y }) {
    const inside = x >= 0 && y >= 0 && x < this.size[0] && y < this.size[1];
    byId('pointer').textContent = inside ? `${Math.floor(x)}, ${Math.floor(y)}` : '';
  }

  /**
   * The point of the picture that lies under the mouse.
   * @param {HTMLElement} pane
   * @param {MouseEvent} event
   */
  pointAt(pane, event) {
    const box = pane.getBoundingClientRect();
    const { zoom, x, y } = this.view();
    return {
      x: x + (event.clientX - box.left - box.width / 2) / zoom,
      y: y + (event.clientY - box.top - box.height / 2) / zoom,
    };
  }

  /** @returns {Size} */
  paneSize() {
    const pane = this.stage.firstElementChild;
    return [pane?.clientWidth || 1, pane?.clientHeight || 1];
  }

  fittingZoom() {
    const [width, height] = this.paneSize();
    return Math.min(width / this.size[0], height / this.size[1], largestZoom);
  }

  view() {
    return { ...(this.focus ?? { zoom: this.fittingZoom(), x: this.size[0] / 2, y: this.size[1] / 2 }) };
  }

  /** Chooses the number of columns that shows the pictures largest. */
  layOut() {
    const panes = this.stage.querySelectorAll('.pane:not(.spare)').length;
    /** @param {number} columns */
    const zoomWith = (columns) => Math.min(
      this.stage.clientWidth / columns / this.size[0],
      this.stage.clientHeight / Math.ceil(panes / columns) / this.size[1]);
    const columns = [1, 2, 3].reduce((best, other) => (zoomWith(other) > zoomWith(best) ? other : best));
    this.stage.querySelector('.spare')?.toggleAttribute('hidden', columns !== 2);
    this.stage.style.gridTemplateColumns = `repeat(${columns}, 1fr)`;
    this.place();
  }

  place() {
    const { zoom, x, y } = this.view();
    const [width, height] = this.paneSize();
    this.stage.style.setProperty('--pixel', `${zoom}px`);
    this.stage.style.setProperty('--left', `${Math.round(width / 2 - x * zoom)}px`);
    this.stage.style.setProperty('--top', `${Math.round(height / 2 - y * zoom)}px`);
    this.stage.style.setProperty('--split', `${this.split * 100}%`);
    this.stage.classList.toggle('magnified', zoom >= 2);
    byId('zoom').textContent = `${Math.round(zoom * 100)}%`;
  }

  fit() {
    this.focus = null;
    this.place();
  }

  /**
   * @param {number} factor
   * @param {{x: number, y: number}} fixed The point of the picture that stays where it is.
   */
  zoomBy(factor, fixed = this.view()) {
    const before = this.view();
    const zoom = Math.min(before.zoom * factor, largestZoom);
    const shrink = before.zoom / zoom;
    this.focus = zoom <= this.fittingZoom() ? null : {
      zoom,
      x: clamp(fixed.x + (before.x - fixed.x) * shrink, 0, this.size[0]),
      y: clamp(fixed.y + (before.y - fixed.y) * shrink, 0, this.size[1]),
    };
    this.place();
  }

  zoomToWorst() {
    const worst = this.shown?.frame.comparison?.worst;
    if (!worst) return;
    const [x, y, width, height] = worst.window;
    const zoom = Math.floor(Math.min(...this.paneSize()) / Math.max(width, height) / 3);
    this.focus = { zoom: clamp(zoom, this.fittingZoom(), largestZoom), x: x + width / 2, y: y + height / 2 };
    this.place();
  }

  /**
   * Moves the slider, or stops the blinking on one picture.
   * @param {-1 | 1} direction
   */
  nudge(direction) {
    this.stage.querySelector('.blink')?.setAttribute('data-hold', direction < 0 ? 'golden' : 'new');
    if (this.stage.querySelector('.slider')) this.split = clamp(this.split + direction * 0.05, 0, 1);
    this.place();
  }

  toggleMarks() {
    this.stage.classList.toggle('unmarked');
  }
}
