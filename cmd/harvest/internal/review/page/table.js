// The table: its filters, one page of its rows, and the detail of the chosen one. The server searches and sorts.

import {amend, filled, here} from './address.js';
import * as api from './api.js';
import {detail} from './detail.js';
import {badge, button, capital, count, day, el, empty, fill, gauge, number, quoted} from './dom.js';
import {inFull} from './evidence.js';
import {correct, judge} from './verdicts.js';

/** @import {Claim, Overview, Row} from './api.js' */

const pageSize = 100;

/** The part of the address that chooses and orders the rows. */
function view() {
  const {q, min, max, country, origin, pattern, sort, new: recent} = here();
  return filled({q, min, max, country, origin, pattern, sort, new: recent});
}

/** @param {import('./address.js').Place} changes */
const filter = changes => amend({...changes, page: undefined});

/** @param {Claim | undefined} row */
const open = row => amend({open: row?.id, object: row?.object});

/** @param {Claim} row */
const keyOf = row => `${row.id} ${inFull(row)}`;

/** @param {string} name @param {string} label @param {string[][]} options each a value and its text */
function menu(name, label, options) {
  const chosen = here()[name] ?? '';
  const listed = options.some(([value]) => value === chosen) ? options : [...options, [chosen, `${label} ${chosen}`]];
  /** @type {HTMLSelectElement} */
  const select = el('select', {name, 'aria-label': label, 'data-key': name, class: chosen && 'set', change: () => filter({[name]: select.value})},
    listed.map(([value, text]) => el('option', {value, selected: value === chosen}, text)));
  return select;
}

/** @param {Overview} overview */
function filters(overview) {
  const {pattern, max} = here();
  const countries = Object.keys(overview.countries).sort(new Intl.Collator('en').compare);
  return [
    menu('min', 'Confidence from', [['0', 'Any confidence'], ['', `Confidence ≥ ${overview.threshold}`], ['0.6', 'Confidence ≥ 0.6'], ['0.8', 'Confidence ≥ 0.8'], ['0.9', 'Confidence ≥ 0.9']]),
    countries.length > 0 && menu('country', 'Country', [['', 'Any country'], ...countries.map(name => [name, name])]),
    menu('new', 'New within days:', [['', 'Old and new'], ['harvest', 'New in the last harvest'], ['7', 'New in 7 days'], ['30', 'New in 30 days']]),
    menu('origin', 'Origin', [['', 'Any origin'], ['harvested', 'Not reviewed'], ['reviewed', 'Reviewed'], ['seed', 'Seeds']]),
    max && button(`Below ${max} ×`, () => filter({max: undefined}), {class: 'set', 'aria-label': `Clear the limit of ${max}`}),
    pattern && button(`${pattern} ×`, () => filter({pattern: undefined}), {class: 'set', 'aria-label': `Clear the pattern ${pattern}`}),
  ];
}

/** @param {string} key @param {string} label @param {boolean} [greatestFirst] */
function heading(key, label, greatestFirst) {
  const sort = here().sort ?? 'subject';
  const [first, second] = greatestFirst ? [`-${key}`, key] : [key, `-${key}`];
  return el('th', {scope: 'col', class: key, 'aria-sort': sort === key ? 'ascending' : sort === `-${key}` && 'descending'},
    button(capital(label), () => filter({sort: sort === first ? second : first}), {'data-key': `sort ${key}`}));
}

/** @param {Row[]} rows @param {Overview} overview @param {Row | undefined} chosen */
function grid(rows, overview, chosen) {
  const placed = Object.keys(overview.countries).length > 0;
  return el('table', {class: 'facts'},
    el('thead', {}, el('tr', {},
      heading('subject', overview.columns[0]), heading('object', overview.columns[1]), placed && heading('country', 'country'),
      heading('confidence', 'confidence', true), heading('sources', 'sources', true), heading('first_seen', 'first seen', true))),
    el('tbody', {}, rows.map(row => el('tr', {'aria-current': row === chosen && 'true', click: () => open(row)},
      el('td', {class: 'subject'},
        // One stop for Tab; the arrow keys reach the other rows.
        el('button', {type: 'button', 'data-key': keyOf(row), tabindex: row === (chosen ?? rows[0]) ? 0 : -1}, quoted(row.subject)), row.new && badge('new')),
      el('td', {class: 'object'}, quoted(row.object), row.region !== row.object && row.region && el('span', {class: 'quiet region'}, quoted(row.region))),
      placed && el('td', {class: 'country'}, quoted(row.country ?? '')),
      el('td', {class: 'confidence'}, row.origin === 'harvested' ? gauge(row.confidence, overview.threshold) : badge(row.origin)),
      el('td', {class: 'sources'}, number(row.sources)),
      el('td', {class: 'first_seen'}, day(row.first_seen))))));
}

/** @param {Overview} overview */
function nothing(overview) {
  const {q, min} = here();
  return empty('No row matches', el('div', {class: 'actions'},
    q && button(`Why has “${q}” no row?`, () => amend({open: q, object: undefined}), {class: 'primary'}),
    min !== '0' && overview.doubtful > 0 && button('Include doubtful facts', () => filter({min: '0'})),
    button('Clear the filters', () => filter(Object.fromEntries(Object.keys(view()).map(key => [key, undefined]))))));
}

/** @returns {import('./main.js').View} */
export function tableView() {
  /** @type {Row[]} */
  let rows = [];
  /** The fact that the keys act on. @type {Claim | undefined} */
  let shown;
  /** @type {Overview} */
  let current;
  let loaded = '', total = 0, lastAt = -1, opened = '';

  /** @type {HTMLInputElement} */
  const search = el('input', {type: 'search', id: 'search', placeholder: 'Search names', 'aria-label': 'Search', 'aria-keyshortcuts': '/',
    autocomplete: 'off', spellcheck: 'false', input: () => filter({q: search.value}),
    keydown: event => event instanceof KeyboardEvent && ['Enter', 'ArrowDown'].includes(event.key) && (event.preventDefault(), choose(0))});
  const menus = el('div', {class: 'menus'});
  const body = el('div', {class: 'scroller'});
  const footer = el('footer');
  const panel = el('aside', {class: 'detail', 'aria-label': 'Evidence', tabindex: -1, hidden: true});

  const page = () => Math.max(0, Math.trunc(Number(here().page)) || 0);
  const chosen = () => rows.find(row => row.id === here().open && row.object === here().object) ?? rows.find(row => row.id === here().open);

  /** @param {number} at */
  function choose(at) {
    if (!rows[at]) return;
    open(rows[at]);
    /** @type {HTMLElement} */ (body.querySelectorAll('tbody button')[at]).focus();
  }

  /** A row that a verdict has removed leaves its place to the next. @param {number} by */
  function move(by) {
    const row = chosen();
    choose(row ? rows.indexOf(row) + by : here().open ? Math.max(0, lastAt + Math.min(by, 0)) : 0);
  }

  /** @param {number} by */
  function turn(by) {
    if (page() + by >= 0 && (page() + by) * pageSize < total) amend({page: String(page() + by || '')});
  }

  function close() {
    open(undefined);
    requestAnimationFrame(() => /** @type {HTMLElement | undefined} */ (body.querySelectorAll('tbody button')[Math.max(lastAt, 0)])?.focus());
  }

  function showFooter() {
    const first = page() * pageSize;
    /** @param {string} format @param {string} label */
    const download = (format, label) => el('a', {class: 'button', href: api.address('download', {...view(), format}), download: '', 'data-key': format}, label);
    fill(footer,
      el('span', {id: 'total', role: 'status'}, total > pageSize ? `${number(first + 1)}–${number(first + rows.length)} of ${count(total, 'row')}` : count(total, 'row')),
      total > pageSize && [
        el('button', {click: () => turn(-1), 'aria-label': 'Previous page', 'data-key': 'previous', disabled: first === 0}, '‹'),
        el('button', {click: () => turn(1), 'aria-label': 'Next page', 'data-key': 'next', disabled: first + pageSize >= total}, '›')],
      el('span', {class: 'downloads'}, download('csv', 'Download CSV'), download('xlsx', 'xlsx')));
  }

  /** @param {import('./api.js').Explanation | undefined} explanation */
  function showDetail(explanation) {
    const {open: name = '', object = ''} = here();
    const facts = explanation?.subjects[0]?.facts;
    shown = facts?.find(fact => fact.object === object) ?? facts?.[0];
    panel.hidden = !explanation;
    fill(panel, ...explanation ? [button('×', close, {class: 'round close', 'aria-label': 'Close', 'data-key': 'close'}), ...detail(explanation, current, object)] : []);
    if (opened !== name + object) panel.scrollTop = 0;
    opened = name + object;
    // On a narrow screen the panel hides the table, and with it the focus.
    if (explanation && (!body.checkVisibility() || document.activeElement === document.body)) panel.focus({preventScroll: true});
  }

  return {
    element: el('div', {class: 'split'}, el('section', {class: 'listing'}, el('div', {class: 'toolbar', role: 'search'}, search, menus), body, footer), panel),
    async load(overview) {
      const query = {...view(), offset: String(page() * pageSize), limit: String(pageSize)};
      const wanted = JSON.stringify(query), name = here().open;
      const [found, explanation] = await Promise.all([wanted + overview.stamp === loaded ? {rows, total} : api.get('rows', query), name ? api.get('explain', {name}) : undefined]);
      return () => {
        if (!loaded.startsWith(wanted)) body.scrollTop = 0;
        ({rows, total} = found), loaded = wanted + overview.stamp, current = overview;
        if (rows.length === 0 && total > 0) return amend({page: String(Math.floor((total - 1) / pageSize) || '')});
        if (search.value !== (here().q ?? '')) search.value = here().q ?? '';
        const row = chosen();
        if (row) lastAt = rows.indexOf(row);
        fill(menus, filters(overview));
        fill(body, total > 0 ? grid(rows, overview, row) : nothing(overview));
        showFooter();
        showDetail(explanation);
      };
    },
    keys: {
      '/': () => { if (!body.checkVisibility()) open(undefined); search.focus(); search.select(); },
      j: () => move(1), k: () => move(-1), ']': () => turn(1), '[': () => turn(-1),
      arrowdown: () => !panel.contains(document.activeElement) && move(1),
      arrowup: () => !panel.contains(document.activeElement) && move(-1),
      escape: close,
      a: () => shown?.origin === 'harvested' && judge('accept', shown),
      r: () => shown && judge('reject', shown),
      c: () => shown && correct(shown, current),
    },
  };
}
