// The list of frames, and its filter.
/* exported filter, listedEntries, showList, markInList */
/* global byId, element, entries, firstOfEachScene, splitName */

const filter = /** @type {HTMLInputElement} */ (byId('filter'));

function listedEntries() {
  const wanted = filter.value.trim().toLowerCase();
  return entries.filter((entry) => entry.scene.file.toLowerCase().includes(wanted));
}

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
  let section = list;
  for (const entry of listed) {
    if (firsts.has(entry)) {
      const { folder, name } = splitName(entry.scene);
      section = element('section', {}, element('h2', {}, element('span', { class: 'faint' }, folder), name));
      list.append(section);
    }
    section.append(element('a', { class: `entry ${entry.verdict}`, href: entry.hash },
      entry.frame ? `Frame ${entry.frame.frame}` : 'Scene', element('span', { class: 'faint' }, shortResult(entry))));
  }
  if (listed.length === 0 && filter.value) {
    list.append(element('p', { class: 'faint' }, 'No scene matches. Esc clears the filter.'));
  }
}

/** @param {string | undefined} hash */
function markInList(hash) {
  byId('list').querySelector('[aria-current]')?.removeAttribute('aria-current');
  const link = [...byId('list').querySelectorAll('a')].find((each) => each.getAttribute('href') === hash);
  link?.setAttribute('aria-current', 'page');
  link?.scrollIntoView({ block: 'nearest' });
}
