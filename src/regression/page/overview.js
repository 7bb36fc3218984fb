// The totals at the top, and the overview.
/* exported fillTotals, showOverview */
/* global byId, element, badge, plural, worstFirst, report, entries, firstOfEachScene, splitName, originText,
   partText, isApprovable, approveBox, listedEntries */

/** @param {Entry} entry A scene's worst. */
function sceneCard({ scene, frame, verdict, hash }) {
  const sources = [frame?.pictures.new, verdict === 'changed' ? frame?.pictures.heat_map : null];
  const images = sources.flatMap((src) => (src ? [element('img', { loading: 'lazy', src, alt: '' })] : []));
  const failed = scene.frames.filter((each) => each.verdict !== 'passed').length;
  const all = plural(scene.frames.length, 'frame');
  const frames = failed > 0 ? `${failed} of ${all} failed` : all;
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

/**
 * @param {string} noun
 * @param {{verdict: Verdict}[]} results
 */
function countsOf(noun, results) {
  const badges = worstFirst.flatMap((verdict) => {
    const count = results.filter((result) => result.verdict === verdict).length;
    return count > 0 ? [badge(verdict, `${count.toLocaleString('en')} ${verdict}`)] : [];
  });
  return element('div', {}, element('span', { class: 'faint' }, `${plural(results.length, noun)}:`), ...badges);
}

function fillTotals() {
  const scenes = plural(report.scenes.length, 'scene');
  const failed = report.scenes.filter((scene) => scene.verdict !== 'passed').length;
  const shard = report.shard ? ` in shard ${report.shard.number}/${report.shard.count}` : '';
  const headline = (failed > 0 ? `${failed.toLocaleString('en')} of ${scenes} failed` : `${scenes} passed`) + shard;
  const devices = report.origins.map(originText);
  document.title = `${headline} · wavereel`;
  byId('headline').textContent = headline;
  byId('run').textContent = `Drawn in ${report.seconds.toFixed(1)} s on ${devices.join('; ')}. ${partText()}`;
  byId('counts').append(
    countsOf('scene', report.scenes), countsOf('frame', report.scenes.flatMap((scene) => scene.frames)));
  if (report.shard) byId('counts').prepend(element('b', {}, `Shard ${report.shard.number}/${report.shard.count}`));
  byId('notes').append(
    ...noteSection('Goldens from another device or driver',
      'The default tolerance forgives what that changes.', report.other_origins.map(originText)),
    ...noteSection('Unused goldens', 'No test reads these files.', report.unused_goldens),
    ...noteSection('Not tested', 'These files lie among the scenes.',
      report.skipped.map(({ file, reason }) => `${file}: ${reason}`)));
}

function showOverview() {
  const cards = document.createDocumentFragment();
  for (const entry of firstOfEachScene(listedEntries())) cards.append(sceneCard(entry));
  byId('gallery').replaceChildren(cards);
  const label = listedEntries().length < entries.length ? 'Approve all, also those not listed' : 'Approve all';
  byId('approve-all').replaceChildren(...(report.scenes.some(isApprovable) ? [approveBox(label, [])] : []));
}
