// The frame around the views: which one shows, when it is drawn again, and where the keys go.

import {here, linkTo} from './address.js';
import * as api from './api.js';
import {button, byId, capital, count, el, fill} from './dom.js';
import {patternsView, verdictsView} from './lists.js';
import {plotsView} from './plots.js';
import {queueView} from './queue.js';
import {tableView} from './table.js';
import {complain, hooks, undoLast} from './verdicts.js';

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(overview: api.Overview) => Promise<() => void>} load fetches, and returns what draws, so that a late answer can be dropped
 * @property {Record<string, () => unknown>} [keys] a handler that returns false leaves the key to the browser
 */

/** @type {Map<string, View>} */
const views = new Map([['table', tableView()], ['queue', queueView()], ['patterns', patternsView()], ['verdicts', verdictsView()], ['plots', plotsView()]]);
const names = [...views.keys()];

/** The address that each view last had. @type {Map<string, string>} */
const left = new Map();
/** @type {api.Overview | undefined} */
let overview;
/** @type {View | undefined} */
let showing;
let turn = 0, drawn = 0;

const currentName = () => names.find(name => name === here().view) ?? 'table';

/** @param {string} name */
const linkToView = name => left.get(`${overview?.relation} ${name}`) ?? linkTo({view: name});

/** @param {api.Overview} o */
function frame(o) {
  document.title = `${o.relation} · ${capital(currentName())} · harvest`;
  const relations = el('select', {'aria-label': 'Relation', 'data-key': 'relation', change: () => { location.hash = linkTo({view: currentName(), relation: relations.value}); }},
    o.relations.map(name => el('option', {value: name, selected: name === o.relation}, name)));
  fill(byId('relation'), o.relations.length > 1 ? relations : o.relation);
  fill(byId('views'), names.map(name => el('a', {href: linkToView(name), 'data-key': name, 'aria-current': name === currentName() && 'page'},
    capital(name), name === 'verdicts' && o.verdicts > 0 && el('span', {class: 'tally'}, String(o.verdicts)))));
  const harvested = new Date(o.harvested).toLocaleString('en-GB', {dateStyle: 'medium', timeStyle: 'short'});
  fill(byId('standing'), `${count(o.rows, 'row')} · harvested ${harvested}`);
  fill(byId('warning'), o.damage);
  byId('warning').hidden = !o.damage;
}

/** @param {boolean} [stale] says that the table may have changed */
async function render(stale) {
  const mine = ++turn, name = currentName(), view = /** @type {View} */ (views.get(name));
  try {
    if (stale || !overview || overview.relation !== api.relation()) overview = await api.get('overview');
    api.fallback.relation ||= overview.relation;
    const draw = await view.load(overview);
    if (mine !== turn) return;
    left.set(`${overview.relation} ${name}`, linkTo({...here(), view: name}));
    frame(overview);
    if (showing !== view) fill(byId('view'), view.element);
    showing = view;
    draw();
    drawn = mine;
  } catch (error) {
    complain(error);
  }
}

/** Harvests and other people change the table too. A question that is being read is left alone. */
async function watch() {
  if (document.hidden || currentName() === 'queue' || document.querySelector('dialog')) return;
  const latest = await api.get('overview').catch(() => overview);
  if (latest?.stamp !== overview?.stamp) await render(true);
}

function help() {
  const keys = [['1–5', 'Go to a view'], ['/', 'Search the table'], ['J K', 'Next row, previous row'], ['] [', 'Next page, previous page'], ['A', 'Accept'],
    ['R', 'Reject'], ['C', 'Correct'], ['S', 'Skip, in the queue'], ['U', 'Undo'], ['Esc', 'Close']];
  /** @type {HTMLDialogElement} */
  const dialog = el('dialog', {'aria-label': 'Keys', close: () => dialog.remove()}, el('h2', {}, 'Keys'),
    el('dl', {class: 'keys'}, keys.flatMap(([key, meaning]) => [el('dt', {}, key.split(' ').map(one => el('kbd', {}, one))), el('dd', {}, meaning)])),
    el('div', {class: 'actions'}, button('Close', () => dialog.close())));
  document.body.append(dialog);
  dialog.showModal();
}

/** @type {Record<string, () => unknown>} */
const everywhere = {
  '?': help,
  u: undoLast,
  '/': () => { location.hash = linkToView('table'); },
  ...Object.fromEntries(names.map((name, i) => [String(i + 1), () => { location.hash = linkToView(name); }])),
};

document.addEventListener('keydown', event => {
  const key = event.key.toLowerCase(), field = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement ? event.target : undefined;
  if (document.querySelector('dialog') || event.metaKey || event.ctrlKey !== event.altKey) return; // both together are AltGr
  if (field) return key === 'escape' && field.blur();
  // A verdict must not fall on what has yet to be drawn, nor run on while its key is held.
  if (/^[arcsu]$/.test(key) && (event.repeat || key !== 'u' && drawn !== turn)) return;
  const handler = showing?.keys?.[key] ?? everywhere[key];
  if (handler && handler() !== false) event.preventDefault();
});

hooks.changed = () => render(true);
byId('help').addEventListener('click', help);
addEventListener('hashchange', () => render());
setInterval(watch, 5_000);
render();
