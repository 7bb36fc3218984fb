// The line under the pictures, which gives one pixel's place and its values in the golden and the new frame.
/* exported PixelReadout */
/* global element, swatch, decodePng */

/**
 * A page that is opened from a file may show a picture, but neither fetch it nor read it from a canvas. It may run a
 * script, so the report has each picture in one, which hands it over in base64.
 * @param {string} name
 * @returns {Promise<Picture>}
 */
async function loadPicture(name) {
  const script = element('script', { src: name.replace(/^pictures\/(\w+)\.png$/, 'pixels/$1.js') });
  await new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = reject;
    document.head.append(script);
  }).finally(() => script.remove());
  const text = atob(script.dataset.png ?? '');
  const file = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) file[i] = text.charCodeAt(i);
  return decodePng(file);
}

/**
 * @param {string} id
 * @param {string} label
 * @param {string} text
 * @param {...Node} more
 */
function readoutField(id, label, text, ...more) {
  return element('span', {}, element('span', { class: 'faint' }, label), element('code', { id }, text), ...more);
}

/**
 * In columns, so that they stand still while the pointer moves.
 * @param {(number | string)[]} values
 * @param {number} largest
 */
function inColumns(values, largest) {
  return values.map((value) => String(value).padStart(String(largest).length + 1)).join(' ');
}

class PixelReadout {
  /** @param {HTMLElement} line */
  constructor(line) {
    this.line = line;
    /** @type {Frame['pictures'] | null} */
    this.names = null;
    /** @type {Map<string, Picture | string>} This frame's pictures, or what to say in their place. */
    this.pictures = new Map();
    /** @type {Spot | null} */
    this.pixel = null;
  }

  /** @param {Frame['pictures']} names */
  setPictures(names) {
    if (names !== this.names) this.pictures = new Map();
    this.names = names;
  }

  /**
   * Starts to load a picture when it is first asked for.
   * @param {string | null} name
   */
  picture(name) {
    const { pictures } = this;
    if (name && !pictures.has(name)) {
      pictures.set(name, 'loading…');
      loadPicture(name).catch(() => 'cannot be read').then((picture) => {
        pictures.set(name, picture);
        this.show(this.pixel);
      });
    }
    return pictures.get(name ?? '') ?? 'none';
  }

  /** @param {Spot | null} pixel */
  show(pixel) {
    this.pixel = pixel;
    if (!pixel || !this.names) {
      this.line.replaceChildren(element('span', { class: 'faint' }, 'Point at a pixel for its R, G, B and alpha.'));
      return;
    }
    this.line.replaceChildren(readoutField('pixel-place', 'Pixel', `${pixel.x}, ${pixel.y}`.padEnd(10)));
    const [golden, rendered] = [
      this.addValues('pixel-golden', 'Golden', this.picture(this.names.golden), pixel),
      this.addValues('pixel-new', 'New', this.picture(this.names.new), pixel),
    ];
    if (!golden || golden.largest !== rendered?.largest) return;
    const changes = rendered.rgba.map((value, i) => value - golden.rgba[i]).map((by) => (by > 0 ? `+${by}` : by));
    this.line.append(readoutField('pixel-change', 'Change', inColumns(changes, golden.largest)));
  }

  /**
   * @param {string} id
   * @param {string} label
   * @param {Picture | string} picture
   * @param {Spot} pixel
   */
  addValues(id, label, picture, { x, y }) {
    const rgba = typeof picture === 'string' ? null : picture.rgbaAt(x, y);
    if (typeof picture === 'string' || !rgba) {
      this.line.append(readoutField(id, label, typeof picture === 'string' ? picture : 'outside'));
      return null;
    }
    const { largest } = picture;
    const depth = largest > 255 ? [element('span', { class: 'faint' }, ' 16 bits')] : [];
    this.line.append(readoutField(id, label, inColumns(rgba, largest), swatch(rgba, largest), ...depth));
    return { rgba, largest };
  }
}
