// The report: the shape of its JSON, and its entries.
/* exported worstFirst, report, entries, firstOfEachScene, splitName, originText, partText */
/* global byId */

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
 * @property {string} [seen] Of light: the view that scored ("3 stops darker"), or with no tolerance where it differs.
 * @property {{window: Region, mean_difference: number, pixel: [number, number], colors: [number[], number[]]}} [worst]
 */

/**
 * @typedef {object} Pictures
 * @property {string} new
 * @property {string | null} golden
 * @property {string | null} heat_map
 * @property {string | null} exr If there is one, `new` only shows it.
 * @property {string | null} golden_exr Likewise for `golden`.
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
 * @property {Pictures} pictures
 */

/**
 * @typedef {object} Scene
 * @property {string} file
 * @property {Verdict} verdict
 * @property {boolean} has_errors
 * @property {string} log
 * @property {Origin} origin
 * @property {number} tolerance
 * @property {Region[]} ignore
 * @property {Frame[]} frames
 */

/**
 * @typedef {object} TestReport
 * @property {Verdict} verdict
 * @property {Origin[]} origins
 * @property {Origin[]} other_origins
 * @property {number} seconds
 * @property {{number: number, count: number} | null} shard
 * @property {string[]} filters
 * @property {Scene[]} scenes Worst first.
 * @property {string[]} unused_goldens
 * @property {{file: string, reason: string}[]} skipped
 */

/**
 * One line of the list: a frame, or a scene that could not be drawn.
 * @typedef {{scene: Scene, frame: Frame | null, verdict: Verdict, hash: string}} Entry
 */

/** @type {Verdict[]} */
const worstFirst = ['broken', 'changed', 'missing', 'passed'];
/** @type {TestReport} */
const report = JSON.parse(byId('data').textContent ?? '');
const entries = report.scenes.flatMap(entriesOf);

/**
 * @param {Scene} scene
 * @returns {Entry[]}
 */
function entriesOf(scene) {
  return [...(scene.has_errors ? [null] : []), ...scene.frames]
    .map((frame) => ({
      scene,
      frame,
      verdict: frame?.verdict ?? 'broken',
      hash: `#${encodeURIComponent(scene.file)}/${frame?.frame ?? 'log'}`,
    }))
    .sort((a, b) => worstFirst.indexOf(a.verdict) - worstFirst.indexOf(b.verdict));
}

/** @param {Entry[]} some */
function firstOfEachScene(some) {
  return some.filter((entry, index) => entry.scene !== some[index - 1]?.scene);
}

/** @param {Scene} scene */
function splitName({ file }) {
  const slash = file.lastIndexOf('/') + 1;
  return { folder: file.slice(0, slash), name: file.slice(slash).replace(/\.json$/, '') };
}

/** @param {Origin} origin */
function originText({ device, driver }) {
  return `${device}, ${driver}`;
}

/** What this report leaves to others, or nothing. */
function partText() {
  const { shard, filters } = report;
  return [
    shard ? `This report is only shard ${shard.number} of ${shard.count}.` : '',
    filters.length > 0 ? `Only scenes that match ${filters.map((text) => `“${text}”`).join(' or ')} were tested.` : '',
  ].join(' ').trim();
}
