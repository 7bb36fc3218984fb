// The command that approves frames.
/* exported isApprovable, approveBox */
/* global element */

/** What the user has typed for a report whose folder the page cannot know. */
let typedFolder = '';

/** @param {Scene} scene */
function isApprovable(scene) {
  return !scene.has_errors && scene.verdict !== 'passed';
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

/** Where this report lies, if it was opened from a path that wavereel can be given. A server's address says nothing. */
function knownFolder() {
  const { protocol, host, pathname } = new URL('.', location.href);
  const onWindows = host !== '' || /^\/[a-z]:\//i.test(pathname);
  if (protocol !== 'file:' || onWindows) return null;
  try {
    return decodeURIComponent(pathname).replace(/(.)\/$/, '$1');
  } catch {
    return null; // The path is not UTF-8.
  }
}

/**
 * @param {string} folder
 * @param {Scene[]} scenes None for all.
 */
function approveCommand(folder, scenes) {
  const place = /^~\/[^-]/.test(folder) ? `~/${pathAsWord(folder.slice(2))}` : pathAsWord(folder);
  return ['wavereel', 'approve', place, ...scenes.map((scene) => pathAsWord(scene.file))].join(' ');
}

/**
 * The command with a button to copy it. If the report's folder is unknown, it asks for that first.
 * @param {string} label
 * @param {Scene[]} scenes None for all.
 */
function approveBox(label, scenes) {
  const known = knownFolder();
  const code = element('code', {});
  const button = element('button', { type: 'button' });
  const field = element('input', { value: typedFolder, spellcheck: 'false', autocapitalize: 'none' });
  const folder = () => known ?? typedFolder.trim();
  const fill = () => {
    code.textContent = approveCommand(folder() || 'FOLDER', scenes);
    code.classList.toggle('faint', !folder());
    button.replaceChildren('Copy ', element('kbd', {}, 'C'));
  };
  field.oninput = () => {
    typedFolder = field.value;
    fill();
  };
  field.onkeydown = (event) => {
    if (event.key === 'Enter') button.click();
  };
  button.onclick = async () => {
    if (!folder()) return field.focus();
    button.focus();
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent ?? '');
      button.textContent = 'Copied';
    } catch {
      button.textContent = 'Selected'; // A page served without TLS has no clipboard.
    }
  };
  fill();
  const question = element('label', {}, 'Download this report and unpack it. Which folder is it in?', field);
  return element('div', { class: 'command' },
    ...(known ? [] : [question]), element('span', { class: 'faint' }, label), code, button);
}
