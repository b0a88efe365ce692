// All that is known of one name, beside the table.

import {linkTo} from './address.js';
import {badge, button, capital, count, day, el, gauge, quoted, source} from './dom.js';
import {around, inFull, quotation, quotations} from './evidence.js';
import {add, correct, give, judge, merge, undo} from './verdicts.js';

/** @import {Change, Explanation, Fact, Overview, Pattern, Subject} from './api.js' */

/** @param {string} title @param {import('./dom.js').Child[]} items */
const section = (title, items) => items.length > 0 && el('section', {}, el('h3', {}, title), el('ul', {class: 'lines'}, items));

/** @param {Explanation} e @param {Overview} overview @param {string} object the one to put first */
export function detail(e, overview, object) {
  const events = [
    ...e.history.filter(change => !change.reviewed).map(change => ({at: change.at, text: changed(change), control: undefined})),
    ...e.verdicts.map(v => ({at: v.at, text: `You ${v.text}`, control: button('Undo', () => undo(v.number), {class: 'small'})})),
  ].sort((a, b) => Date.parse(a.at) - Date.parse(b.at)).reverse();
  return [
    e.subjects.flatMap(s => subject(s, overview, object)),
    rowless(e, overview),
    section('History', events.map(({at, text, control}) => el('li', {}, el('div', {}, el('time', {}, day(at)), quoted(text)), control))),
  ];
}

/** @param {Change} c */
const changed = c => (c.change === 'moved' ? `Moved from ${c.was} to ${c.object}` : `${capital(c.change)} ${c.object ?? c.was}`);

/** @param {Explanation} e @param {Overview} overview */
function rowless({name, progress, verdicts}, overview) {
  const known = verdicts.find(v => v.id === name)?.subject ?? name;
  return progress ? [
    el('h2', {}, quoted(known)),
    el('section', {class: 'fact'}, el('h3', {}, 'No row'), el('p', {}, quoted(progress.text)), progress.url && source(progress.url),
      progress.advice && el('p', {class: 'quiet'}, progress.advice),
      el('div', {class: 'actions'}, button('Add a row…', () => add(known, progress.object ?? '', overview)))),
  ] : [];
}

/** @param {Subject} s @param {Overview} overview @param {string} object */
function subject(s, overview, object) {
  const facts = s.facts.toSorted((a, b) => Number(b.object === object) - Number(a.object === object));
  return [
    el('h2', {}, quoted(s.name)),
    ...facts.map((f, i) => fact(f, overview, i === 0)),
    section('Patterns', s.patterns.map(pattern)),
    section('Names', [
      ...s.aliases.map((alias, i) => el('li', {},
        el('div', {}, quoted(alias.name), el('p', {class: 'quiet'}, alias.why === s.aliases[i - 1]?.why ? 'Likewise' : quoted(capital(alias.why)))),
        alias.distinct && button('Split', () => give({verdict: 'split', subject: s.id, other: alias.name}), {class: 'small', 'aria-label': `Split ${alias.name}`}))),
      el('li', {}, el('div', {class: 'quiet'}, 'Is it in the table under another name?'), button('Merge…', () => merge(s), {class: 'small', 'data-key': 'merge'})),
    ]),
  ];
}

/** @param {Fact} f @param {Overview} overview @param {boolean} chosen says that the keys act on it */
function fact(f, overview, chosen) {
  /** @param {string} label @param {() => unknown} click */
  const action = (label, click) =>
    button(label, click, {class: label.toLowerCase(), 'data-key': label + f.object, disabled: label === 'Accept' && f.origin !== 'harvested'}, chosen ? label[0] : undefined);
  return el('section', {class: 'fact'},
    el('header', {},
      el('h3', {}, quoted(f.object), el('span', {class: 'quiet'}, quoted(around(f).join(', ')))),
      f.origin === 'harvested' ? gauge(f.confidence, overview.threshold) : badge(f.origin)),
    f.confidence < overview.threshold && el('p', {class: 'quiet'}, 'Too doubtful for the default export.'),
    quotations(f, chosen ? 3 : 1),
    el('div', {class: 'actions'},
      action('Accept', () => judge('accept', f)), action('Reject', () => judge('reject', f)), action('Correct', () => correct(f, overview))),
    rivals(f, overview));
}

/** The other objects that the text gives the subject. @param {Fact} f @param {Overview} overview */
export const rivals = (f, overview) => f.rivals?.map(r => el('div', {class: 'rival'},
  el('header', {},
    el('h4', {}, el('span', {class: 'quiet'}, r.outdated ? 'Older pages say ' : 'Other pages say '), quoted(r.object)),
    gauge(r.confidence, overview.threshold),
    button('Use this', () => give({verdict: 'correct', subject: f.id, was: inFull(f), object: inFull(r)}), {class: 'small', 'aria-label': `Use ${r.object}`})),
  quotation(r.evidence, {...f, object: r.object})));

/** How a pattern fares, and where it came from. @param {Pattern} p */
export const record = p =>
  `${p.positive + p.negative > 0 ? `Right for ${count(p.positive, 'known subject')}, wrong for ${p.negative}` : 'No known subject tests it'}. Grew from ${p.origin}.`;

/** @param {Pattern} p */
const pattern = p => el('li', {},
  el('div', {},
    el('a', {href: linkTo({view: 'table', pattern: p.wording, min: '0'}), title: 'Show its facts'}, el('code', {}, quoted(p.wording))),
    el('p', {class: 'quiet'}, quoted(`Confidence ${p.confidence.toFixed(2)}. ${record(p)}`))),
  button('Ban', () => give({verdict: 'ban', pattern: p.wording}), {class: 'small', 'aria-label': `Ban ${p.wording}`}));
