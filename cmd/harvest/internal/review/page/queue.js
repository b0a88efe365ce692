// One question at a time, the most telling first. The server ranks them afresh after each answer.

import {linkTo} from './address.js';
import * as api from './api.js';
import {record, rivals} from './detail.js';
import {button, count, el, empty, fill, gauge, number, quoted} from './dom.js';
import {around, inFull, quotation, quotations} from './evidence.js';
import {canUndo, correct, give, judge, remember, undoLast} from './verdicts.js';

/** @import {Fact, Overview, Question} from './api.js' */

const upcoming = 5;

/** Questions stay skipped for as long as the page is open. @type {Set<string>} */
const skipped = new Set();

/** @param {Question} q */
const keyOf = q => (q.fact ? `${q.fact.id} ${inFull(q.fact)}` : q.pattern.wording);

/** @param {Fact} f */
const pair = f => [el('mark', {class: 'subject'}, quoted(f.subject)), ' → ', el('mark', {class: 'object'}, quoted(f.object))];

/** @param {Question} q @param {Fact} fact @param {Overview} overview */
const aboutFact = (q, fact, overview) => [
  el('p', {class: 'ask'}, 'Is this row right?'),
  el('h2', {}, pair(fact), ' ', el('span', {class: 'quiet'}, quoted(around(fact).join(', ')))),
  el('p', {class: 'why'}, gauge(fact.confidence, overview.threshold),
    el('span', {}, q.resting > 1 ? `${count(q.resting - 1, 'other fact')} ${q.resting > 2 ? 'rest' : 'rests'} on the same wording alone.` : ''),
    el('a', {href: linkTo({view: 'table', q: fact.subject, min: '0', open: fact.id, object: fact.object})}, 'Show in the table')),
  quotations(fact, 3),
  ...rivals(fact, overview) ?? [],
];

/** @param {Question} q @param {Overview} overview */
const aboutPattern = (q, overview) => [
  el('p', {class: 'ask'}, `Does this wording state the relation “${overview.relation}”?`),
  el('h2', {}, el('code', {}, quoted(q.pattern.wording))),
  el('p', {class: 'why'}, gauge(q.pattern.confidence, overview.threshold), q.prospect
    ? el('span', {}, `It is not in use. If you trust it, the next harvest finds about ${count(q.resting, 'more fact')}.`)
    : [el('span', {}, `${count(q.resting, 'fact')} rest on it alone.`), el('a', {href: linkTo({view: 'table', pattern: q.pattern.wording, min: '0'})}, 'Show in the table')]),
  el('div', {class: 'quotations'}, q.examples?.map(e => quotation(e, {}))),
  el('p', {class: 'quiet'}, quoted(record(q.pattern))),
];

/** @returns {import('./main.js').View} */
export function queueView() {
  /** @type {Question | undefined} */
  let asked;
  /** @type {Overview} */
  let current;
  const card = el('section', {class: 'card question', 'aria-live': 'polite'});
  const controls = el('div', {class: 'actions answers'});
  const next = el('section', {class: 'next'});

  /** @param {'accept' | 'reject'} verdict */
  const answer = verdict => asked && (asked.fact ? judge(verdict, asked.fact) : give({verdict: verdict === 'accept' ? 'trust' : 'ban', pattern: asked.pattern.wording}));
  const keys = {
    a: () => answer('accept'),
    r: () => answer('reject'),
    c: () => asked?.fact && correct(asked.fact, current),
    s: () => {
      const key = asked && keyOf(asked);
      if (key) remember(() => skipped.add(key), () => skipped.delete(key));
    },
  };

  const showControls = () => fill(controls,
    button(asked?.fact ? 'Accept' : 'Yes, trust it', keys.a, {class: 'accept', 'data-key': 'a'}, 'A'),
    button(asked?.fact ? 'Reject' : 'No, ban it', keys.r, {class: 'reject', 'data-key': 'r'}, 'R'),
    button('Correct', keys.c, {'data-key': 'c', disabled: !asked?.fact}, 'C'),
    button('Skip', keys.s, {'data-key': 's'}, 'S'),
    button('Undo', undoLast, {'data-key': 'u', class: 'last', disabled: !canUndo()}, 'U'));

  const finished = () => empty('Nothing is left to ask',
    el('p', {}, 'The next harvest learns from your answers, and may raise new questions.'),
    skipped.size > 0 && button(`Go through the ${number(skipped.size)} skipped`, () => {
      const were = [...skipped];
      remember(() => skipped.clear(), () => were.forEach(key => skipped.add(key)));
    }));

  return {
    element: el('div', {class: 'column queue'}, controls, card, next),
    async load(overview) {
      const {questions, total} = await api.get('queue', {limit: String(skipped.size + 1 + upcoming)});
      return () => {
        const open = questions.filter(q => !skipped.has(keyOf(q)));
        asked = open[0], current = overview;
        controls.hidden = !asked;
        showControls();
        fill(card, !asked ? finished() : asked.fact ? aboutFact(asked, asked.fact, overview) : aboutPattern(asked, overview));
        fill(next, open.length > 1 && [
          el('h3', {}, 'Up next', el('span', {class: 'quiet'}, `${count(total, 'question')}, ranked by the rows that an answer is likely to put right`)),
          el('ol', {class: 'lines'}, open.slice(1, 1 + upcoming).map(q => el('li', {},
            q.fact ? el('span', {}, quoted(q.fact.subject), ' → ', quoted(q.fact.object)) : el('code', {}, quoted(q.pattern.wording)),
            el('span', {class: 'quiet'}, q.fact ? q.fact.confidence.toFixed(2) : count(q.resting, 'fact')))))]);
      };
    },
    keys,
  };
}
