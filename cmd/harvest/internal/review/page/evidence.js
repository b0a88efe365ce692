// Sentences, with both names marked.

import {button, count, day, el, quoted, source} from './dom.js';

/** @import {Evidence, Located} from './api.js' */

/** An object as the server reads it back. @param {Located} o */
export const inFull = o => [o.object, ...around(o)].join(', ');

/** The region and the country, where they add something. @param {Located} o */
export const around = o => [...new Set([o.region, o.country])].flatMap(part => (part && part !== o.object ? [part] : []));

/** Where any of the names stands in the text, as whole words. @param {string} text @param {string[]} names @returns {[number, number][]} */
function spans(text, names) {
  const escaped = names.filter(Boolean).sort((a, b) => b.length - a.length).map(name => name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  if (escaped.length === 0) return [];
  const any = new RegExp(`(?<![\\p{L}\\p{N}])(?:${escaped.join('|')})(?![\\p{L}\\p{N}])`, 'gu');
  return [...text.matchAll(any)].map(match => [match.index, match.index + match[0].length]);
}

/** What a sentence has in the place of a name that an earlier one gives. */
const reference = /\b(?:the (?:company|firm|group|bank|organi[sz]ation|corporation|business)|its?|he|she|his|her|they|their)\b/i;

/** @param {string} text @param {string[][]} names those of the subject and of the object @param {boolean} mayRefer */
function marked(text, names, mayRefer) {
  const marks = names.flatMap((own, role) => {
    const found = spans(text, own);
    const referring = found.length === 0 && mayRefer && reference.exec(text);
    if (referring) found.push([referring.index, referring.index + referring[0].length]);
    return found.map(([start, end]) => ({start, end, role: role ? 'object' : 'subject'}));
  });
  const parts = [];
  let at = 0;
  for (const {start, end, role} of marks.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (start < at) continue;
    parts.push(text.slice(at, start), el('mark', {class: role}, text.slice(start, end)));
    at = end;
  }
  return quoted(parts, text.slice(at));
}

/** @typedef {{subject?: string, object?: string, aliases?: string[]}} Names */

/** @param {Evidence} e @param {Names} [fact] */
const namesOf = (e, fact = {}) => [[e.subject_text, fact.subject ?? '', ...fact.aliases ?? []], [e.object_text, fact.object ?? '']];

/** @param {Evidence} e @param {Names} [fact] */
export const sentence = (e, fact) => marked(e.sentence, namesOf(e, fact), Boolean(e.antecedents));

/** A sentence with its source, after those that tell whom it is about. @param {Evidence} e @param {Names} fact */
export function quotation(e, fact) {
  const names = namesOf(e, fact);
  const needed = e.antecedents?.filter(text => names.some(own => spans(e.sentence, own).length === 0 && spans(text, own).length > 0)) ?? [];
  return el('figure', {class: 'evidence'},
    el('blockquote', {}, needed.map(text => el('p', {class: 'earlier'}, marked(text, names, false))), el('p', {}, sentence(e, fact))),
    el('figcaption', {}, source(e.url),
      e.published && el('span', {}, day(e.published)),
      e.retained && el('span', {}, `gone from the page since ${day(e.last_seen)}`),
      fact.subject && el('code', {title: 'The pattern that it matches'}, quoted(e.pattern))));
}

/** The best few of a fact's sentences, and a way to the rest. @param {import('./api.js').Fact} fact @param {number} first */
export function quotations(fact, first) {
  const all = fact.evidence ?? [];
  if (all.length === 0) return el('p', {class: 'quiet'}, 'No stored page states it in a known wording.');
  const list = el('div', {class: 'quotations', tabindex: -1}, all.slice(0, first).map(e => quotation(e, fact)));
  const more = button(`Show ${count(all.length - first, 'more sentence')}`, () => {
    more.replaceWith(...all.slice(first).map(e => quotation(e, fact)));
    list.focus({preventScroll: true});
  }, {class: 'link'});
  if (all.length > first) list.append(more);
  return list;
}
