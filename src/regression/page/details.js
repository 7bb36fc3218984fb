// One frame, or the log of a scene that could not be drawn.
/* exported viewer, showEntry */
/* global byId, element, badge, report, originText, isApprovable, approveBox, swatch, Viewer */

const viewer = new Viewer();

/** @param {Entry} entry */
function explanation({ scene, frame, verdict }) {
  if (!frame) return 'This scene could not be drawn.';
  if (verdict === 'missing') return 'This frame has no golden yet. Approve it if it looks right.';
  if (!frame.comparison) return `The golden is unreadable: ${frame.message}`;
  const { sizes: [golden, rendered], score, worst } = frame.comparison;
  if (score === undefined) return `The golden is ${golden.join('×')}, but the new frame is ${rendered.join('×')}.`;
  if (!worst) return `Identical to its golden${scene.ignore.length > 0 ? ' outside the ignored regions' : ''}.`;
  if (verdict === 'passed') return 'Differs from its golden, within the tolerance.';
  if (scene.tolerance === 0) return 'Differs from its golden, and this test forgives nothing.';
  return `The marked window differs ${(score / scene.tolerance).toFixed(1)} times as much as the tolerance allows.`;
}

/**
 * What the pictures are, where they only stand for the light of EXR files.
 * @param {Entry} entry
 */
function viewNote({ scene, frame, verdict }) {
  if (!frame?.pictures.exr) return '';
  const seen = frame.comparison?.seen;
  if (seen && scene.tolerance > 0 && verdict !== 'passed') return ` Shown ${seen}, where the light differs most.`;
  const clipped = ' The pictures show light above 1 as white.';
  return seen ? ` The difference is measured ${seen}.${clipped}` : clipped;
}

/** @param {number[]} rgba */
function colorSample(rgba) {
  const hex = `#${(rgba[3] === 255 ? rgba.slice(0, 3) : rgba).map((c) => c.toString(16).padStart(2, '0')).join('')}`;
  return element('span', {}, swatch(rgba, 255), hex);
}

/**
 * @param {Scene} scene
 * @param {Frame} frame
 */
function factsOf(scene, { comparison, size, pictures, golden_origin: origin }) {
  /** @type {[string, ...(Node | string)[]][]} */
  const facts = [];
  if (comparison?.worst) {
    const { window: [x, y, width, height], mean_difference: mean, pixel, colors } = comparison.worst;
    const differing = comparison.differing_pixels ?? 0;
    // Of light, these would be the colours of a view. The readout has the pixel's own values.
    const change = pictures.exr ? null : [colorSample(colors[0]), ' → ', colorSample(colors[1])];
    facts.push(
      ['Score / tolerance', `${comparison.score?.toFixed(2)} / ${scene.tolerance || 'exact'}`],
      [`Worst window, ${width}×${height} at ${x}, ${y}`, `${mean.toFixed(1)} levels`],
      change ? [`Its worst pixel, at ${pixel.join(', ')}`, ...change] : ['Its worst pixel', pixel.join(', ')],
      ['PSNR', `${comparison.psnr?.toFixed(1)} dB`],
      ['Differing pixels', `${differing.toLocaleString('en')} (${(100 * differing / size[0] / size[1]).toFixed(2)}%)`]);
  }
  if (report.origins.length > 1) facts.push(['Drawn on', originText(scene.origin)]);
  if (origin && originText(origin) !== originText(scene.origin)) {
    facts.push(['Golden from another device or driver', originText(origin)]);
  } else if (comparison) {
    facts.push(['Golden from', origin ? 'the same device and driver' : 'an unknown device']);
  }
  return facts.map(([name, ...value]) => element('div', {}, element('dt', {}, name), element('dd', {}, ...value)));
}

/** @param {Entry} entry */
function showEntry(entry) {
  const { scene, frame, verdict } = entry;
  byId('verdict').replaceChildren(badge(verdict));
  byId('name').textContent = scene.file;
  byId('when').textContent = frame ? `frame ${frame.frame} · ${frame.time} s · ${frame.size.join('×')}` : '';
  byId('explanation').textContent = explanation(entry) + viewNote(entry);
  byId('log').textContent = scene.log;
  byId('log').scrollTop = 0;
  byId('facts').replaceChildren(...(frame ? factsOf(scene, frame) : []));
  byId('approve').replaceChildren();
  if (isApprovable(scene)) byId('approve').append(approveBox('Approve this scene', [scene]));
  byId('viewer').hidden = !frame;
  if (frame) viewer.show(frame, scene.ignore);
}
