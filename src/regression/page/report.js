// Moving about the page, and its keys. The address says what is shown, so a frame can be linked to and the back button
// works.
/* global byId, addressed, firstOfEachScene, filter, listedEntries, showList, markInList, fillTotals, showOverview,
   viewer, showEntry */

const keysDialog = /** @type {HTMLDialogElement} */ (byId('keys'));
const log = byId('log');
/** @type {Entry | undefined} None on the overview. */
let current;
/** @type {string | undefined} */
let shownHash;

function logScrolls() {
  return log.scrollHeight > log.clientHeight;
}

function markPlace() {
  markInList(current?.hash ?? '#overview');
  byId('next').toggleAttribute('disabled', listedEntries().at(-1) === current);
}

function showAddressed() {
  if (location.hash === shownHash) return;
  const { entry, notice = [] } = addressed(location.hash);
  current = entry;
  byId('overview').hidden = Boolean(current);
  byId('detail').hidden = !current;
  byId('notice').replaceChildren(...notice);
  if (current) showEntry(current);
  else showOverview();
  markPlace();

  // The keys that scroll go to what has the focus. On a phone, the list lies above what it opens.
  const main = byId(current ? 'detail' : 'overview');
  (current && !current.frame && logScrolls() ? log : main).focus({ preventScroll: true });
  if (shownHash !== undefined || notice.length > 0) main.scrollIntoView();
  if (current || notice.length > 0) main.scrollTop = 0;
  shownHash = location.hash;
}

function applyFilter() {
  showList();
  markPlace();
  if (!current) showOverview();
}

function clearFilter() {
  if (!filter.value) return;
  filter.value = '';
  applyFilter();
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
  '+': () => viewer.stepZoom(1),
  '=': () => viewer.stepZoom(1),
  '-': () => viewer.stepZoom(-1),
  0: () => viewer.fit(),
  a: () => viewer.zoomToActual(),
  z: () => viewer.zoomToWorst(),
  m: () => viewer.toggleMarks(),
  c: () => byId(current ? 'approve' : 'approve-all').querySelector('button')?.click(),
  o: () => goTo('#overview'),
  '/': () => filter.focus(),
  escape: clearFilter,
  '?': () => keysDialog.showModal(),
};

/** @type {Record<string, () => void>} */
const shiftedKeyActions = {
  arrowleft: () => viewer.pan(-1, 0),
  arrowright: () => viewer.pan(1, 0),
  arrowup: () => viewer.pan(0, -1),
  arrowdown: () => viewer.pan(0, 1),
};

/**
 * @param {HTMLInputElement} field
 * @param {string} key
 */
function onKeyInField(field, key) {
  if (key === 'escape' || key === 'enter') field.blur();
  if (field !== filter) return;
  if (key === 'escape') clearFilter();
  if (key === 'enter' && listedEntries().length > 0) step(listedEntries(), undefined, 1);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || keysDialog.open) return;
  const key = event.key.toLowerCase();
  if (event.target instanceof HTMLInputElement) return onKeyInField(event.target, key);
  if (event.target === log && key.startsWith('arrow') && logScrolls()) return;
  const action = (event.shiftKey && shiftedKeyActions[key]) || keyActions[key];
  if (!action) return;
  event.preventDefault();
  action();
}

addEventListener('keydown', onKey);
addEventListener('popstate', showAddressed);
filter.oninput = applyFilter;
byId('previous').onclick = keyActions.k;
byId('next').onclick = keyActions.j;
byId('show-keys').onclick = () => keysDialog.showModal();
fillTotals();
showList();
showAddressed();
