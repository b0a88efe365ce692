// Giving verdicts and taking them back, for every view.

import * as api from './api.js';
import {button, byId, capital, el, fill, quoted} from './dom.js';
import {inFull} from './evidence.js';

/** @import {Claim, Fact, Overview, Request, Subject} from './api.js' */

/** What undo would do, the latest last. @type {{number?: number, revert: () => Promise<unknown>}[]} */
const done = [];
let busy = false;
let fading = 0;

/** Called when the table has changed. The next action waits for it, so that no key answers a question unseen. */
export const hooks = {changed: async () => {}};

/** @param {string} text @param {'done' | 'undone' | 'failed'} kind */
export function notify(text, kind) {
  const notice = byId('notice');
  fill(notice, el('div', {class: kind}, quoted(capital(text)), kind === 'done' && button('Undo', undoLast, {}, 'U')));
  clearTimeout(fading);
  fading = setTimeout(() => fill(notice), kind === 'failed' ? 15_000 : 6_000);
}

/** @param {unknown} error */
export const complain = error => notify(error instanceof Error ? error.message : String(error), 'failed');

/** Does one thing at a time, and drops what is asked meanwhile. @param {() => Promise<unknown>} action */
async function act(action) {
  if (busy) return;
  document.body.ariaBusy = String(busy = true);
  await action().then(hooks.changed).catch(complain);
  document.body.ariaBusy = String(busy = false);
}

/** @param {Request} request */
async function send(request) {
  const {number, text} = await api.give(request);
  done.push({number, revert: () => retract(number)});
  notify(text, 'done');
}

/** @param {number} number */
async function retract(number) {
  const at = done.findIndex(entry => entry.number === number);
  if (at >= 0) done.splice(at, 1); // the server gives the number out again
  notify((await api.undo(number)).text, 'undone');
}

/** @param {Request} request */
export const give = request => act(() => send(request));

/** @param {number} number */
export const undo = number => act(() => retract(number));

/** Does something that is no verdict, but that undo takes back all the same. @param {() => void} change @param {() => void} revert */
export const remember = (change, revert) => act(async () => {
  change();
  done.push({revert: async () => revert()});
});

export const canUndo = () => done.length > 0;

export const undoLast = () => act(async () => {
  await (done.pop()?.revert() ?? notify('There is nothing to undo since this page was opened. Older verdicts are under Verdicts.', 'undone'));
});

/** @param {'accept' | 'reject'} verdict @param {Claim} fact */
export const judge = (verdict, fact) => give({verdict, subject: fact.id, object: inFull(fact)});

/**
 * Asks for a line of text, and stays open if the verdict made of it is refused.
 * @param {{title: string, label: string, hint: string, action: string, suggest: (typed: string) => Promise<string[]>, request: (typed: string) => Request}} form
 */
function ask(form) {
  if (busy) return;
  const choices = el('datalist', {id: 'choices'});
  const suggest = async () => fill(choices, (await form.suggest(input.value)).map(value => el('option', {value})));
  /** @type {HTMLInputElement} */
  const input = el('input', {id: 'answer', required: true, autofocus: true, autocomplete: 'off', list: 'choices', input: () => suggest().catch(complain)});
  const problem = el('p', {class: 'problem', role: 'alert'});
  /** @param {Event} event */
  const submit = event => {
    event.preventDefault();
    act(() => send(form.request(input.value)).then(() => dialog.close(), error => fill(problem, capital(error.message))));
  };
  /** @type {HTMLDialogElement} */
  const dialog = el('dialog', {'aria-labelledby': 'asked', close: () => dialog.remove()}, el('form', {submit},
    el('h2', {id: 'asked'}, quoted(form.title)),
    el('label', {for: 'answer'}, form.label), input, choices, el('p', {class: 'quiet'}, form.hint), problem,
    el('div', {class: 'actions'}, button('Cancel', () => dialog.close()), el('button', {class: 'primary'}, form.action))));
  document.body.append(dialog);
  dialog.showModal();
  suggest().catch(complain);
}

/** @param {Claim & Pick<Fact, 'rivals'>} fact @param {Overview} overview */
export const correct = (fact, overview) => ask({
  title: `Correct ${fact.subject} → ${fact.object}`,
  label: `The right ${overview.columns[1]}`,
  hint: Object.keys(overview.countries).length > 0 ? 'Add the region or country where towns share a name: Paris, Texas.' : 'It need not be on any page.',
  action: 'Correct',
  suggest: async () => fact.rivals?.map(inFull) ?? [],
  request: object => ({verdict: 'correct', subject: fact.id, was: inFull(fact), object}),
});

/** @param {string} subject @param {string} suggestion @param {Overview} overview */
export const add = (subject, suggestion, overview) => ask({
  title: `Add a row for ${subject}`,
  label: `Its ${overview.columns[1]}`,
  hint: 'The next harvest takes it as a seed.',
  action: 'Add',
  suggest: async () => (suggestion ? [suggestion] : []),
  request: object => ({verdict: 'accept', subject, object, new: true}),
});

/** @param {Subject} subject */
export const merge = subject => ask({
  title: `Merge into ${subject.name}`,
  label: 'Another row’s name for the same entity',
  hint: 'Its rows and evidence move here, and it becomes an alias.',
  action: 'Merge',
  suggest: async typed => {
    const {rows} = await api.get('rows', {q: typed || subject.name.split(' ')[0], min: '0', limit: '20'});
    return [...new Set(rows.filter(row => row.id !== subject.id).map(row => row.subject))];
  },
  request: other => ({verdict: 'merge', subject: subject.id, other}),
});
