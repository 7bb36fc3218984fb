// Reads the numbers in a PNG file, as ISO/IEC 15948 lays them out. A canvas would multiply them by alpha, convert their
// colour space and cut them to 8 bits.
/* exported decodePng */

/**
 * @typedef {object} Picture
 * @property {number} largest The value of white, and of opaque; for linear light, Infinity.
 * @property {(x: number, y: number) => number[] | null} rgbaAt Null outside of it.
 */

/** The first column and row of each of Adam7's passes, and its steps across and down. */
const interlacedPasses = [
  [0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2],
];

/** @param {Uint8Array<ArrayBuffer>} file */
function pngChunks(file) {
  const numbers = new DataView(file.buffer);
  /** @type {Map<string, Uint8Array<ArrayBuffer>[]>} */
  const chunks = new Map();
  for (let at = 8; at + 12 <= file.length; at += 12 + numbers.getUint32(at)) {
    const type = String.fromCharCode(...file.subarray(at + 4, at + 8));
    if (!chunks.has(type)) chunks.set(type, []);
    chunks.get(type)?.push(file.subarray(at + 8, at + 8 + numbers.getUint32(at)));
  }
  return chunks;
}

/**
 * @param {number} left
 * @param {number} above
 * @param {number} corner
 */
function paethPrediction(left, above, corner) {
  const fromLeft = Math.abs(above - corner);
  const fromAbove = Math.abs(left - corner);
  const fromCorner = Math.abs(left + above - 2 * corner);
  if (fromLeft <= fromAbove && fromLeft <= fromCorner) return left;
  return fromAbove <= fromCorner ? above : corner;
}

/**
 * Undoes a row's filter, in place.
 * @param {number} kind
 * @param {Uint8Array} row
 * @param {Uint8Array} previous
 * @param {number} pixelBytes
 */
function unfilterRow(kind, row, previous, pixelBytes) {
  for (let i = 0; kind > 0 && i < row.length; ++i) {
    const left = i < pixelBytes ? 0 : row[i - pixelBytes];
    if (kind === 1) row[i] += left;
    else if (kind === 2) row[i] += previous[i];
    else if (kind === 3) row[i] += (left + previous[i]) >> 1;
    else row[i] += paethPrediction(left, previous[i], i < pixelBytes ? 0 : previous[i - pixelBytes]);
  }
}

/**
 * @param {Uint8Array} bytes
 * @param {number} index
 * @param {number} bits Of each number.
 */
function packedNumber(bytes, index, bits) {
  if (bits === 16) return bytes[2 * index] << 8 | bytes[2 * index + 1];
  return bytes[index * bits >> 3] >> (8 - bits - index * bits % 8) & (2 ** bits - 1);
}

/**
 * Throws if the file is not a whole PNG.
 * @param {Uint8Array<ArrayBuffer>} file
 * @returns {Promise<Picture>}
 */
async function decodePng(file) {
  const chunks = pngChunks(file);
  const [header, palette, transparency] = ['IHDR', 'PLTE', 'tRNS'].map((type) => chunks.get(type)?.[0]);
  if (!header) throw new Error('not a PNG file');
  const [width, height] = [0, 4].map((at) => new DataView(file.buffer).getUint32(header.byteOffset + at));
  const [bits, colorType, , , interlaced] = header.subarray(8);
  const channels = [1, 0, 3, 1, 2, 0, 4][colorType];
  const inflated = new Blob(chunks.get('IDAT')).stream().pipeThrough(new DecompressionStream('deflate'));
  const data = new Uint8Array(await new Response(inflated).arrayBuffer());

  let at = 0;
  const passes = (interlaced ? interlacedPasses : [[0, 0, 1, 1]]).map(([left, top, across, down]) => {
    const rowBytes = Math.ceil(Math.ceil((width - left) / across) * channels * bits / 8);
    /** @type {Uint8Array[]} */
    const rows = [];
    for (let y = top; rowBytes > 0 && y < height; y += down, at += 1 + rowBytes) {
      const row = data.subarray(at + 1, at + 1 + rowBytes);
      if (row.length < rowBytes) throw new Error('the picture is cut short');
      unfilterRow(data[at], row, rows.at(-1) ?? new Uint8Array(rowBytes), Math.ceil(channels * bits / 8));
      rows.push(row);
    }
    return { left, top, across, down, rows };
  });

  const largest = bits === 16 ? 65535 : 255;
  /** @param {number[]} samples */
  const rgbaOf = (samples) => {
    const [first] = samples;
    if (colorType === 3) return [...palette?.subarray(3 * first, 3 * first + 3) ?? [], transparency?.[first] ?? 255];
    const color = (channels < 3 ? [first, first, first] : samples.slice(0, 3))
      .map((value) => value * largest / (2 ** bits - 1));
    if (channels % 2 === 0) return [...color, samples[channels - 1]];
    const keyedOut = transparency && samples.every((value, i) => value === packedNumber(transparency, i, 16));
    return [...color, keyedOut ? 0 : largest];
  };
  return {
    largest,
    rgbaAt(x, y) {
      const pass = passes.find(({ left, top, across, down }) => x % across === left && y % down === top);
      if (!pass || x >= width || y >= height) return null;
      const row = pass.rows[Math.floor(y / pass.down)];
      const start = Math.floor(x / pass.across) * channels;
      return rgbaOf(Array.from({ length: channels }, (_, i) => packedNumber(row, start + i, bits)));
    },
  };
}
