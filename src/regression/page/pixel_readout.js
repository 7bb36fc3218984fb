// The line under the pictures, which gives one pixel's place and its values in the golden and the new frame.
/* exported PixelReadout */
/* global element, swatch, decodePng */

/**
 * A page that is opened from a file may show a picture, but neither fetch it nor read it from a canvas. It may run a
 * script, so the report has each picture in one, which hands over a PNG file in base64. That of an EXR file holds the
 * bits of half floats.
 * @param {string} name
 * @returns {Promise<Picture>}
 */
async function loadPicture(name) {
  const script = element('script', { src: name.replace(/^pictures\/(\w+)\.(png|exr)$/, 'pixels/$1.js') });
  await new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = reject;
    document.head.append(script);
  }).finally(() => script.remove());
  const text = atob(script.dataset.png ?? '');
  const file = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) file[i] = text.charCodeAt(i);
  const png = await decodePng(file);
  if (!name.endsWith('.exr')) return png;
  return { largest: Infinity, rgbaAt: (x, y) => png.rgbaAt(x, y)?.map(halfFloatOf) ?? null };
}

/** @param {number} bits As IEEE 754 lays out binary16. */
function halfFloatOf(bits) {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, bits >> 10 & 31, (bits & 1023) / 1024];
  if (exponent === 31) return fraction > 0 ? NaN : sign * Infinity;
  return sign * (exponent > 0 ? 1 + fraction : fraction) * 2 ** (Math.max(exponent, 1) - 15);
}

/**
 * With the five digits that tell any two half floats apart.
 * @param {number} value
 */
function numberText(value) {
  return String(Number(value.toPrecision(5)));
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
 * @param {string[]} values
 * @param {number} largest
 */
function inColumns(values, largest) {
  const width = largest === Infinity ? 7 : String(largest).length + 1;
  return values.map((value) => value.padStart(width)).join(' ');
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
    this.line.classList.toggle('light', Boolean(names.exr));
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
      const hint = `Point at a pixel for its ${this.names?.exr ? 'linear ' : ''}R, G, B and alpha.`;
      this.line.replaceChildren(element('span', { class: 'faint' }, hint));
      return;
    }
    const unit = this.names.exr ? [element('span', { class: 'faint' }, 'linear light')] : [];
    this.line.replaceChildren(readoutField('pixel-place', 'Pixel', `${pixel.x}, ${pixel.y}`.padEnd(10), ...unit));
    const [golden, rendered] = [
      this.addValues('pixel-golden', 'Golden', this.picture(this.names.golden_exr ?? this.names.golden), pixel),
      this.addValues('pixel-new', 'New', this.picture(this.names.exr ?? this.names.new), pixel),
    ];
    if (!golden || golden.largest !== rendered?.largest) return;
    const changes = rendered.rgba.map((value, i) => value - golden.rgba[i])
      .map((by) => (by > 0 ? '+' : '') + numberText(by));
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
    const marks = largest === Infinity ? [] : [swatch(rgba, largest), ...depth];
    this.line.append(readoutField(id, label, inColumns(rgba.map(numberText), largest), ...marks));
    return { rgba, largest };
  }
}
