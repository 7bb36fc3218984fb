// The page: the list, the overview, one frame's details, and the keys.
/* global byId, element, approveCommand, plural, Viewer */

/**
 * One line of the list: a frame, or a scene that could not be drawn.
 * @typedef {{scene: Scene, frame: Frame | null, verdict: Verdict, hash: string}} Entry
 */

/** @type {Verdict[]} */
const worstFirst = ['broken', 'changed', 'missing', 'passed'];
/** @type {TestReport} */
const report = JSON.parse(byId('data').textContent ?? '');
const entries = report.scenes.flatMap(entriesOf);
const filter = /** @type {HTMLInputElement} */ (byId('filter'));
const keysDialog = /** @type {HTMLDialogElement} */ (byId('keys'));
const viewer = new Viewer();
/** @type {Entry | undefined} None on the overview. */
let current;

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

function listedEntries() {
  return entries.filter((entry) => entry.scene.file.toLowerCase().includes(filter.value.toLowerCase()));
}

/** @param {Entry[]} some */
function firstOfEachScene(some) {
  return some.filter((entry, index) => entry.scene !== some[index - 1]?.scene);
}

/** @param {Scene} scene */
function isApprovable(scene) {
  return !scene.has_errors && scene.verdict !== 'passed';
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

/**
 * @param {Verdict} verdict
 * @param {string} text
 */
function badge(verdict, text = verdict) {
  return element('span', { class: `badge ${verdict}` }, text);
}

/**
 * @param {string} label
 * @param {string} command
 */
function commandBox(label, command) {
  const code = element('code', {}, command);
  const button = element('button', { type: 'button' }, 'Copy ', element('kbd', {}, 'C'));
  button.onclick = async () => {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(command);
      button.textContent = 'Copied';
    } catch {
      button.textContent = 'Selected'; // A page served without TLS has no clipboard.
    }
  };
  return element('div', { class: 'command' }, element('span', { class: 'faint' }, label), code, button);
}

// The list

/** @param {Entry} entry */
function shortResult({ frame, verdict }) {
  const comparison = frame?.comparison;
  if (!comparison) return verdict === 'missing' ? 'no golden' : 'broken';
  if (comparison.score === undefined) return 'other size';
  return comparison.worst ? `score ${comparison.score.toFixed(2)}` : 'identical';
}

function showList() {
  const listed = listedEntries();
  const firsts = new Set(firstOfEachScene(listed));
  const list = byId('list');
  list.replaceChildren(element('a', { id: 'overview-link', href: '#overview' }, 'Overview'));
  for (const entry of listed) {
    const { folder, name } = splitName(entry.scene);
    if (firsts.has(entry)) list.append(element('h2', {}, element('span', { class: 'faint' }, folder), name));
    list.append(element('a', { class: `entry ${entry.verdict}`, href: entry.hash },
      entry.frame ? `Frame ${entry.frame.frame}` : 'Scene', element('span', { class: 'faint' }, shortResult(entry))));
  }
  byId('gallery').replaceChildren(...[...firsts].map(sceneCard));
  markCurrent();
}

function markCurrent() {
  for (const link of byId('list').querySelectorAll('a')) {
    if (link.getAttribute('href') === (current?.hash ?? '#overview')) {
      link.setAttribute('aria-current', 'page');
      link.scrollIntoView({ block: 'nearest' });
    } else {
      link.removeAttribute('aria-current');
    }
  }
}

// The overview

/** @param {Entry} entry A scene's worst. */
function sceneCard({ scene, frame, verdict, hash }) {
  const sources = [frame?.pictures.new, verdict === 'changed' ? frame?.pictures.heat_map : null];
  const images = sources.flatMap((src) => (src ? [element('img', { loading: 'lazy', src, alt: '' })] : []));
  const failed = scene.frames.filter((each) => each.verdict !== 'passed').length;
  const frames = `${failed > 0 ? `${failed} of ` : ''}${plural(scene.frames.length, 'frame')}`;
  return element('a', { class: `card ${verdict}`, href: hash, title: scene.file },
    element('div', { class: 'picture' }, ...images),
    element('footer', {}, element('b', {}, splitName(scene).name), badge(verdict),
      element('small', {}, scene.has_errors ? scene.log : frames)));
}

/**
 * @param {string} title
 * @param {string} meaning
 * @param {string[]} lines
 */
function noteSection(title, meaning, lines) {
  if (lines.length === 0) return [];
  const list = element('ul', {});
  for (const line of lines) list.append(element('li', {}, element('code', {}, line)));
  return [element('section', {}, element('h2', {}, title), element('p', { class: 'faint' }, meaning), list)];
}

function fillOverview() {
  const scenes = plural(report.scenes.length, 'scene');
  const failed = report.scenes.filter((scene) => scene.verdict !== 'passed').length;
  const headline = failed > 0 ? `${failed} of ${scenes} failed` : `${scenes} passed`;
  document.title = `${headline} · wavereel`;
  byId('headline').textContent = headline;
  byId('run').textContent = `Drawn in ${report.seconds.toFixed(1)} s on ${originText(report.origin)}`;
  byId('device').textContent = originText(report.origin);
  byId('counts').append(...worstFirst.filter((verdict) => report.counts[verdict] > 0)
    .map((verdict) => badge(verdict, `${report.counts[verdict]} ${verdict}`)));
  if (report.scenes.some(isApprovable)) byId('approve-all').append(commandBox('Approve all', approveCommand([])));
  byId('notes').append(
    ...noteSection('Goldens from another device or driver',
      'The default tolerance forgives what that changes.', report.other_origins.map(originText)),
    ...noteSection('Unused goldens', 'No test reads these files.', report.unused_goldens),
    ...noteSection('Not tested', 'These files lie among the scenes.',
      report.skipped.map(({ file, reason }) => `${file}: ${reason}`)));
}

// One frame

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

/** @param {number[]} rgba */
function colorSample(rgba) {
  const hex = `#${(rgba[3] === 255 ? rgba.slice(0, 3) : rgba).map((c) => c.toString(16).padStart(2, '0')).join('')}`;
  return element('span', {}, element('i', { class: 'swatch', style: `background: ${hex}` }), hex);
}

/**
 * @param {Scene} scene
 * @param {Frame} frame
 */
function factsOf(scene, { comparison, size, golden_origin: origin }) {
  /** @type {[string, ...(Node | string)[]][]} */
  const facts = [];
  if (comparison?.worst) {
    const { window: [x, y, width, height], mean_difference: mean, pixel, colors } = comparison.worst;
    const differing = comparison.differing_pixels ?? 0;
    facts.push(
      ['Score / tolerance', `${comparison.score?.toFixed(2)} / ${scene.tolerance || 'exact'}`],
      [`Worst window, ${width}×${height} at ${x}, ${y}`, `${mean.toFixed(1)} levels`],
      [`Its worst pixel, at ${pixel.join(', ')}`, colorSample(colors[0]), ' → ', colorSample(colors[1])],
      ['PSNR', `${comparison.psnr?.toFixed(1)} dB`],
      ['Differing pixels', `${differing.toLocaleString('en')} (${(100 * differing / size[0] / size[1]).toFixed(2)}%)`]);
  }
  if (origin && originText(origin) !== originText(report.origin)) {
    facts.push(['Golden from another device or driver', originText(origin)]);
  } else if (comparison) {
    facts.push(['Golden from', origin ? 'this device and driver' : 'an unknown device']);
  }
  return facts.map(([name, ...value]) => element('div', {}, element('dt', {}, name), element('dd', {}, ...value)));
}

/** @param {Entry} entry */
function showEntry(entry) {
  const { scene, frame, verdict } = entry;
  byId('verdict').replaceChildren(badge(verdict));
  byId('name').textContent = scene.file;
  byId('when').textContent = frame ? `frame ${frame.frame} · ${frame.time} s · ${frame.size.join('×')}` : '';
  byId('explanation').textContent = explanation(entry);
  byId('log').textContent = scene.log;
  byId('facts').replaceChildren(...(frame ? factsOf(scene, frame) : []));
  byId('approve').replaceChildren();
  if (isApprovable(scene)) byId('approve').append(commandBox('Approve this scene', approveCommand([scene])));
  byId('viewer').hidden = !frame;
  if (frame) viewer.show(frame, scene.ignore);
}

// Navigation. The address says what is shown, so a frame can be linked to and the back button works.

function showAddressed() {
  const opensOnFailure = location.hash === '' && report.verdict !== 'passed';
  current = opensOnFailure ? entries[0] : entries.find((entry) => entry.hash === location.hash);
  byId('overview').hidden = Boolean(current);
  byId('detail').hidden = !current;
  if (current) showEntry(current);
  markCurrent();
}

/** @param {string} hash */
function goTo(hash) {
  location.hash = hash;
  showAddressed(); // At once, so that a key that repeats quickly starts from here.
}

/**
 * @param {Entry[]} stops
 * @param {Entry | undefined} from
 * @param {-1 | 1} direction
 */
function step(stops, from, direction) {
  const index = (from ? stops.indexOf(from) : -1) + direction;
  if (index < stops.length) goTo(stops[index]?.hash ?? '#overview');
}

/** @param {-1 | 1} direction */
function stepScene(direction) {
  const stops = firstOfEachScene(listedEntries());
  step(stops, stops.find((entry) => entry.scene === current?.scene), direction);
}

/** @type {Record<string, () => void>} */
const keyActions = {
  j: () => step(listedEntries(), current, 1),
  k: () => step(listedEntries(), current, -1),
  arrowdown: () => step(listedEntries(), current, 1),
  arrowup: () => step(listedEntries(), current, -1),
  n: () => stepScene(1),
  p: () => stepScene(-1),
  1: () => viewer.setMode('side'),
  2: () => viewer.setMode('slider'),
  3: () => viewer.setMode('blink'),
  4: () => viewer.setMode('heat'),
  arrowleft: () => viewer.nudge(-1),
  arrowright: () => viewer.nudge(1),
  '+': () => viewer.zoomBy(2),
  '=': () => viewer.zoomBy(2),
  '-': () => viewer.zoomBy(0.5),
  0: () => viewer.fit(),
  z: () => viewer.zoomToWorst(),
  m: () => viewer.toggleMarks(),
  c: () => byId(current ? 'approve' : 'approve-all').querySelector('button')?.click(),
  o: () => goTo('#overview'),
  '/': () => filter.focus(),
  '?': () => keysDialog.showModal(),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || keysDialog.open) return;
  if (event.target === filter) {
    if (event.key === 'Enter') step(listedEntries(), undefined, 1);
    if (event.key === 'Enter' || event.key === 'Escape') filter.blur();
    return;
  }
  const action = keyActions[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

addEventListener('keydown', onKey);
addEventListener('popstate', showAddressed);
filter.oninput = showList;
byId('show-keys').onclick = () => keysDialog.showModal();
fillOverview();
showList();
showAddressed();
