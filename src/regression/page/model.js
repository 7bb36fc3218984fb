// The shape of report.json, and helpers that know nothing of the page's state.
/* exported byId, element, approveCommand, plural */

/** @typedef {'passed' | 'missing' | 'changed' | 'broken'} Verdict */
/** @typedef {[width: number, height: number]} Size */
/** @typedef {[x: number, y: number, width: number, height: number]} Region */
/** @typedef {{device: string, driver: string}} Origin */

/**
 * @typedef {object} Comparison
 * @property {[Size, Size]} sizes The golden's and the new frame's. If they differ, there is nothing more.
 * @property {number} [score]
 * @property {number | null} [psnr]
 * @property {number} [differing_pixels]
 * @property {{window: Region, mean_difference: number, pixel: [number, number], colors: [number[], number[]]}} [worst]
 */

/**
 * @typedef {object} Frame
 * @property {number} frame
 * @property {number} time
 * @property {Size} size
 * @property {Verdict} verdict
 * @property {string} message
 * @property {Comparison | null} comparison
 * @property {Origin | null} golden_origin
 * @property {{new: string, golden: string | null, heat_map: string | null}} pictures
 */

/**
 * @typedef {object} Scene
 * @property {string} file
 * @property {Verdict} verdict
 * @property {boolean} has_errors
 * @property {string} log
 * @property {number} tolerance
 * @property {Region[]} ignore
 * @property {Frame[]} frames
 */

/**
 * @typedef {object} TestReport
 * @property {Verdict} verdict
 * @property {Origin} origin
 * @property {Origin[]} other_origins
 * @property {number} seconds
 * @property {Record<Verdict, number>} counts
 * @property {Scene[]} scenes Worst first.
 * @property {string[]} unused_goldens
 * @property {{file: string, reason: string}[]} skipped
 */

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * The only way that this page makes elements. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {number} count
 * @param {string} noun
 */
function plural(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * One word for sh, bash, zsh or fish, which a command will not take for an option.
 * @param {string} path
 */
function pathAsWord(path) {
  const text = path.startsWith('-') ? `./${path}` : path;
  // Backslashes stand outside the quotes too, because fish reads them inside.
  return /^[\w./-]+$/.test(text) ? text : `'${text.replace(/['\\]/g, (special) => `'\\${special}'`)}'`;
}

/**
 * Where this report lies, if it was opened from a disk. From a server, only the folder's name is known.
 * @returns {string}
 */
function reportFolder() {
  const folder = new URL('.', location.href).pathname.slice(0, -1);
  try {
    const path = decodeURIComponent(folder);
    return (location.protocol === 'file:' ? path : path.slice(path.lastIndexOf('/') + 1)) || 'report';
  } catch {
    return 'report'; // The path is not UTF-8.
  }
}

/** @param {Scene[]} scenes None for all. */
function approveCommand(scenes) {
  return ['wavereel', 'approve', ...[reportFolder(), ...scenes.map((scene) => scene.file)].map(pathAsWord)].join(' ');
}
