// The pictures of one frame, in panes that zoom and pan together.
/* exported Viewer */
/* global byId, element, clamp, followGestures, PixelReadout */

/** @typedef {'side' | 'slider' | 'blink' | 'heat'} Mode */

// A zoom is the width of a picture's pixel, in CSS pixels.
const largestZoom = 64;

/** The zoom at which each pixel of the picture is one of the screen. */
function actualZoom() {
  return 1 / devicePixelRatio;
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
  const name = { golden: 'Golden', new: 'New', heat: 'Difference' }[kind];
  const image = element('img', { src: source, alt: name, style: regionStyle([0, 0, ...size]) });
  const label = element('span', { class: 'label' }, name);
  image.onerror = () => {
    label.append(': cannot be loaded. Is the whole report unpacked?');
    label.classList.add('lost');
  };
  const layer = element('div', { class: `layer ${kind}` }, image, label);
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
    /** @type {{pane: HTMLElement, spot: Spot} | null} */
    this.pointer = null;
    this.readout = new PixelReadout(byId('pixel'));

    for (const button of this.buttons) button.onclick = () => this.setMode(/** @type {Mode} */ (button.dataset.mode));
    byId('zoom-in').onclick = () => this.stepZoom(1);
    byId('zoom-out').onclick = () => this.stepZoom(-1);
    byId('zoom-fit').onclick = () => this.fit();
    byId('zoom-actual').onclick = () => this.zoomToActual();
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
    this.readout.setPictures(frame.pictures);
    byId('zoom-worst').toggleAttribute('disabled', !frame.comparison?.worst);
    this.setMode(this.mode);
  }

  /** @param {Mode} mode */
  setMode(mode) {
    this.mode = mode;
    this.pointer = null;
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
    pane.append(element('div', { class: 'mark pixel' }));

    followGestures(pane, {
      point: (spot) => {
        this.pointer = spot && { pane, spot };
        this.showPixel();
      },
      drag: (from, to, grabbed) => this.drag(pane, from, to, grabbed),
      zoom: (factor, spot) => this.zoomTo(this.view().zoom * factor, this.pointAt(pane, spot)),
      toggleZoom: (spot) => (this.focus ? this.fit() : this.zoomTo(this.view().zoom * 8, this.pointAt(pane, spot))),
    });
    return pane;
  }

  /**
   * A drag moves the slider if it starts on it or if there is nothing to pan.
   * @param {HTMLElement} pane
   * @param {Spot} from
   * @param {Spot} to
   * @param {Element | null} grabbed Null for a pinch.
   */
  drag(pane, from, to, grabbed) {
    if (grabbed && pane.matches('.slider') && (grabbed.matches('.divider') || !this.isPannable())) {
      this.split = clamp((to.x - pane.getBoundingClientRect().left) / pane.clientWidth, 0, 1);
      this.place();
    } else {
      const { zoom, x, y } = this.view();
      if (this.isPannable()) this.lookAt(zoom, x - (to.x - from.x) / zoom, y - (to.y - from.y) / zoom);
    }
  }

  /** The pixel under the pointer; or without one, the pixel that a zoomed view has in its middle. */
  showPixel() {
    const point = this.pointer ? this.pointAt(this.pointer.pane, this.pointer.spot) : this.isPannable() && this.view();
    const [x, y] = point ? [Math.floor(point.x), Math.floor(point.y)] : [-1, -1];
    const inside = x >= 0 && y >= 0 && x < this.size[0] && y < this.size[1];
    this.readout.show(inside ? { x, y } : null);
    this.stage.classList.toggle('pointing', inside && this.view().zoom >= 6);
    this.stage.style.setProperty('--pixel-x', String(x));
    this.stage.style.setProperty('--pixel-y', String(y));
  }

  /**
   * Where a pane has the picture's corner. It lies on a pixel of the screen, so 1:1 is sharp.
   * @param {Element} pane
   * @returns {Spot}
   */
  cornerIn(pane) {
    const { left, top, width, height } = pane.getBoundingClientRect();
    const { zoom, x, y } = this.view();
    /** @param {number} length */
    const snapped = (length) => Math.round(length / actualZoom()) * actualZoom();
    return { x: snapped(left + width / 2 - x * zoom), y: snapped(top + height / 2 - y * zoom) };
  }

  /**
   * The point of the picture that lies at a spot of the window.
   * @param {HTMLElement} pane
   * @param {Spot} spot
   */
  pointAt(pane, spot) {
    const corner = this.cornerIn(pane);
    const { zoom } = this.view();
    return { x: (spot.x - corner.x) / zoom, y: (spot.y - corner.y) / zoom };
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
    const { zoom } = this.view();
    for (const pane of this.stage.querySelectorAll('figure')) {
      const { left, top } = pane.getBoundingClientRect();
      const corner = this.cornerIn(pane);
      pane.style.setProperty('--left', `${corner.x - left}px`);
      pane.style.setProperty('--top', `${corner.y - top}px`);
    }
    this.stage.style.setProperty('--pixel', `${zoom}px`);
    this.stage.style.setProperty('--split', `${this.split * 100}%`);
    this.stage.classList.toggle('magnified', zoom >= 2 * actualZoom());
    this.stage.classList.toggle('pannable', this.isPannable());
    byId('zoom').textContent = `${Math.round(100 * zoom / actualZoom())}%`;
    this.showPixel();
  }

  isPannable() {
    return this.view().zoom > this.fittingZoom();
  }

  fit() {
    this.focus = null;
    this.place();
  }

  /**
   * Puts a point of the picture in the middle of each pane, unless all of the picture shows.
   * @param {number} zoom
   * @param {number} x
   * @param {number} y
   */
  lookAt(zoom, x, y) {
    const [width, height] = this.size;
    const fitting = this.fittingZoom();
    if (zoom > fitting) {
      this.focus = { zoom, x: clamp(x, 0.5, width - 0.5), y: clamp(y, 0.5, height - 0.5) };
    } else {
      this.focus = zoom === fitting ? null : { zoom, x: width / 2, y: height / 2 };
    }
    this.place();
  }

  /**
   * Zooming out stops at the fitting size.
   * @param {number} wanted
   * @param {Spot} fixed The point of the picture that stays where it is.
   */
  zoomTo(wanted, fixed = this.view()) {
    const before = this.view();
    const zoom = clamp(wanted, Math.min(this.fittingZoom(), before.zoom), largestZoom);
    const shrink = before.zoom / zoom;
    this.lookAt(zoom, fixed.x + (before.x - fixed.x) * shrink, fixed.y + (before.y - fixed.y) * shrink);
  }

  /**
   * To the next of 50%, 100%, 200% and so on. From the fitting size it goes on to 1:1, if that is smaller.
   * @param {-1 | 1} direction
   */
  stepZoom(direction) {
    const octaves = Math.log2(this.view().zoom / actualZoom());
    const zoom = actualZoom() * 2 ** (direction * Math.floor(direction * octaves + 1.01));
    if (this.isPannable() || zoom < actualZoom()) this.zoomTo(zoom);
    else this.lookAt(Math.min(zoom, largestZoom), this.size[0] / 2, this.size[1] / 2);
  }

  zoomToActual() {
    const { x, y } = this.view();
    this.lookAt(actualZoom(), x, y);
  }

  /**
   * By whole pixels, and at the largest zooms by one, so that the keys can read any pixel.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    if (!this.isPannable()) return;
    const { zoom, x, y } = this.view();
    const step = Math.max(1, Math.floor(48 / zoom));
    this.pointer = null;
    this.lookAt(zoom, Math.floor(x) + 0.5 + right * step, Math.floor(y) + 0.5 + down * step);
  }

  zoomToWorst() {
    const worst = this.shown?.frame.comparison?.worst;
    if (!worst) return;
    const [x, y, width, height] = worst.window;
    const zoom = Math.floor(Math.min(...this.paneSize()) / Math.max(width, height) / 3);
    this.lookAt(clamp(zoom, this.fittingZoom(), largestZoom), x + width / 2, y + height / 2);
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
