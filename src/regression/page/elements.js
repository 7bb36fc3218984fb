// Helpers that know nothing of the page's state.
/* exported byId, element, badge, swatch, plural, clamp */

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
 * @param {Verdict} verdict
 * @param {string} text
 */
function badge(verdict, text = verdict) {
  return element('span', { class: `badge ${verdict}` }, text);
}

/**
 * @param {number[]} rgba
 * @param {number} largest The value of white, and of opaque.
 */
function swatch(rgba, largest) {
  const [red, green, blue, alpha] = rgba.map((value) => `${100 * value / largest}%`);
  return element('i', { class: 'swatch', style: `background: rgb(${red} ${green} ${blue} / ${alpha})` });
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}
