// The patterns and the verdicts, each as a list.

import {amend, here, linkTo} from './address.js';
import * as api from './api.js';
import {record} from './detail.js';
import {badge, button, capital, count, day, el, empty, fill, gauge, number, quoted} from './dom.js';
import {sentence} from './evidence.js';
import {give, undo} from './verdicts.js';

/** @import {Overview, Verdict} from './api.js' */

/** @param {Verdict} v @param {import('./dom.js').Child} [note] */
const verdictLine = (v, note) => el('li', {},
  el('div', {}, el('time', {}, day(v.at)),
    v.subject ? el('a', {href: linkTo({view: 'table', open: v.id ?? v.subject})}, quoted(capital(v.text))) : quoted(capital(v.text)), note),
  button('Undo', () => undo(v.number), {class: 'small', 'aria-label': `Undo: ${v.text}`}));

/** @param {api.Answers['patterns']['patterns'][number]} p @param {Overview} overview */
const patternLine = (p, overview) => el('li', {class: 'pattern'},
  el('div', {},
    el('h3', {}, el('code', {}, quoted(p.wording)), p.trusted && badge('reviewed', 'trusted')),
    p.best && el('p', {}, sentence(p.best)),
    el('p', {class: 'quiet'}, quoted(record(p)))),
  el('div', {class: 'figures'},
    gauge(p.confidence, overview.threshold),
    el('a', {href: linkTo({view: 'table', pattern: p.wording, min: '0'})}, count(p.rows, 'row'), p.doubtful > 0 && `, ${number(p.doubtful)} doubtful`),
    el('div', {class: 'actions'}, ['Trust', 'Ban'].map(label => button(label, () => give({verdict: label.toLowerCase(), pattern: p.wording}),
      {class: 'small', 'aria-label': `${label} ${p.wording}`, 'data-key': label + p.wording, disabled: label === 'Trust' && p.trusted})))));

/** @returns {import('./main.js').View} */
export function patternsView() {
  const element = el('div', {class: 'column'});
  return {
    element,
    async load(overview) {
      const {patterns, banned} = await api.get('patterns');
      const used = patterns.filter(p => p.rows + p.doubtful > 0);
      return () => fill(element,
        el('header', {}, el('h2', {}, count(used.length, 'pattern')),
          el('p', {class: 'quiet'}, 'The wordings behind the table. A ban takes effect at once, and trust at the next harvest.')),
        banned.length > 0 && el('ul', {class: 'card lines'}, banned.map(v => verdictLine(v))),
        used.length > 0 ? el('ul', {class: 'card lines'}, used.map(p => patternLine(p, overview)))
          : empty('No pattern was learned', el('p', {}, '“harvest status” says how far each seed got.')));
    },
  };
}

/** @returns {import('./main.js').View} */
export function verdictsView() {
  const element = el('div', {class: 'column'});
  const step = 200;
  return {
    element,
    async load(overview) {
      const limit = Number(here().limit) || step;
      const {verdicts, total, taught} = await api.get('verdicts', {limit: String(limit)});
      return () => fill(element, total === 0
        ? empty('No verdicts yet', el('p', {}, 'What you accept, reject, correct, merge, split or ban is listed here, and can be undone.'),
          el('a', {class: 'button primary', href: linkTo({view: 'queue'})}, 'Start the queue'))
        : [
          el('header', {}, el('h2', {}, count(total, 'verdict')),
            el('p', {class: 'quiet'}, 'Every export heeds them. ', overview.waiting > 0 && 'The next harvest learns from the new ones.'),
            el('a', {class: 'button', href: api.address('verdicts.yaml'), download: ''}, 'Download YAML')),
          el('ul', {class: 'card lines'}, verdicts.map(v => verdictLine(v, v.number > taught && badge('new')))),
          total > limit && button('Show older ones', () => amend({limit: String(limit + step)}), {'data-key': 'older'})]);
    },
  };
}
