// Every node is made here, from text. No markup is ever parsed, so crawled text stays text.

/**
 * @typedef {Node | string | false | null | undefined | 0} Child
 * @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => unknown)>} Attributes
 */

/**
 * @template {Element} T
 * @param {T} element @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : String(value));
  }
  element.append(...children.flat().flatMap(child => (child ? [child] : [])));
  return element;
}

/**
 * Makes an element. An attribute that is a function listens for the event of that name.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {...(Child | Child[])} children
 */
export const el = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {...(Child | Child[])} children */
export const svg = (tag, attributes, ...children) => build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** Replaces an element's children, and keeps the focus on the control with the same data-key. @param {Element} parent @param {...(Child | Child[])} children */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = focused instanceof HTMLElement && parent.contains(focused) && focused.dataset.key;
  parent.replaceChildren();
  build(parent, {}, children);
  if (key) [...parent.querySelectorAll('[data-key]')].flatMap(e => (e instanceof HTMLElement && e.dataset.key === key ? [e] : []))[0]?.focus({preventScroll: true});
}

/** @param {string} id */
export const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * A double click counts once, as its second would fall on whatever has taken the button's place.
 * @param {string} label @param {() => unknown} action @param {Attributes} [attributes] @param {string} [key] the key that does the same
 */
export function button(label, action, attributes = {}, key) {
  /** @param {Event} event */
  const click = event => event instanceof UIEvent && event.detail < 2 && action();
  return el('button', {type: 'button', click, 'aria-keyshortcuts': key, ...attributes}, label, key && el('kbd', {'aria-hidden': 'true'}, key));
}

/** A name or a sentence from a page, which must not change the direction of the text around it. @param {...(Child | Child[])} text */
export const quoted = (...text) => el('bdi', {}, ...text);

/** A link, if the address is http(s), and else its text. @param {string} url */
export function source(url) {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (parsed?.protocol !== 'http:' && parsed?.protocol !== 'https:') return el('span', {class: 'source', title: url}, quoted(url));
  const text = parsed.host + (parsed.pathname + parsed.search).replace(/^\/$/, '');
  return el('a', {class: 'source', href: parsed.href, title: parsed.href, target: '_blank', rel: 'noopener noreferrer'}, text);
}

/** @param {number} n */
export const number = n => n.toLocaleString('en');

/** @param {number} n @param {string} noun */
export const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? '' : 's'}`;

/** Days are as the exports have them. @param {string} time */
export const day = time => time.slice(0, 10);

/** @param {string} text */
export const capital = text => text.charAt(0).toUpperCase() + text.slice(1);

/** A confidence, as a figure and a bar. @param {number} value @param {number} threshold */
export function gauge(value, threshold) {
  const bar = el('span', {class: value < threshold ? 'low' : value < 0.8 ? 'middling' : 'high'});
  bar.style.width = `${value * 100}%`;
  return el('span', {class: 'gauge'}, el('span', {class: 'track', 'aria-hidden': 'true'}, bar), value.toFixed(2));
}

/** @param {string} kind @param {string} [text] */
export const badge = (kind, text = kind) => el('span', {class: `badge ${kind}`}, text);

/** @param {string} title @param {...(Child | Child[])} children */
export const empty = (title, ...children) => el('div', {class: 'empty'}, el('h2', {}, title), ...children);
