// What the address after # names: `overview`, a scene, or `scene/frame`.
/* exported addressed */
/* global element, report, entries, partText */

/**
 * The entry to show, or none for the overview; and what to say there if the report lacks what was named.
 * @param {string} hash
 * @returns {{entry?: Entry, notice?: (Node | string)[]}}
 */
function addressed(hash) {
  if (hash === '') return { entry: report.verdict === 'passed' ? undefined : entries[0] };
  if (hash === '#overview') return {};
  let name = hash.slice(1);
  try {
    name = decodeURIComponent(name);
  } catch {
    // A link that was typed or cut short may have a lone percent sign.
  }
  const [, file = name, frame] = /^(.*)\/(\d+|log)$/s.exec(name) ?? [];
  const ofScene = entries.filter((each) => each.scene.file === file);
  if (ofScene.length === 0) {
    const rest = `, which is not in this report. ${partText()}`;
    return { notice: ['The link names the scene ', element('code', {}, file), rest] };
  }
  const entry = ofScene.find((each) => !frame || (each.frame ? each.frame.frame === Number(frame) : frame === 'log'));
  if (entry) return { entry };
  const links = ofScene.flatMap((each, index) => [
    index > 0 ? ', ' : '', element('a', { href: each.hash }, each.frame ? `frame ${each.frame.frame}` : 'its errors')]);
  return {
    notice: [`The link names ${frame === 'log' ? 'the errors' : `frame ${frame}`} of `, element('code', {}, file),
      ', but this report has only ', ...links, '.'],
  };
}
