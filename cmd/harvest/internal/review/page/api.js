// What the server answers, and how to ask it.

/**
 * @typedef {{stamp: string, relations: string[], relation: string, columns: [string, string], many: boolean, rows: number,
 *   doubtful: number, threshold: number, harvested: string, pages: number, countries: Record<string, number>,
 *   verdicts: number, waiting: number, damage: string}} Overview
 * @typedef {{object: string, region?: string, country?: string}} Located
 * @typedef {Located & {id: string, subject: string, confidence: number, origin: string, first_seen: string}} Claim
 * @typedef {Claim & {sources: number, new: boolean}} Row
 * @typedef {{url: string, sentence: string, antecedents?: string[], subject_text: string, object_text: string,
 *   pattern: string, published?: string, last_seen: string, retained?: boolean}} Evidence
 * @typedef {Located & {confidence: number, outdated?: boolean, evidence: Evidence}} Rival
 * @typedef {Claim & {aliases?: string[], evidence?: Evidence[], rivals?: Rival[]}} Fact
 * @typedef {{wording: string, confidence: number, positive: number, negative: number, trusted?: boolean, origin: string}} Pattern
 * @typedef {{number: number, at: string, verdict: string, subject?: string, id?: string, text: string}} Verdict
 * @typedef {{at: string, change: string, object?: string, was?: string, reviewed?: boolean}} Change
 * @typedef {{id: string, name: string, aliases: {name: string, why: string, distinct: boolean}[], facts: Fact[], patterns: Pattern[]}} Subject
 * @typedef {{name: string, subjects: Subject[], progress?: {text: string, advice?: string, object?: string, url?: string},
 *   verdicts: Verdict[], history: Change[]}} Explanation
 * @typedef {{fact?: Fact, pattern: Pattern, examples?: Evidence[], resting: number, prospect?: boolean, worth: number}} Question
 * @typedef {{at: string, rows: number, added: number, withdrawn: number}} Step
 * @typedef {{host: string, read: number, resting: number, skipped: number, left: number, failed: number,
 *   reasons: Record<string, number> | null}} Health
 * @typedef {{verdict: string, subject?: string, object?: string, was?: string, other?: string, pattern?: string, new?: boolean}} Request
 *
 * @typedef {object} Answers
 * @property {Overview} overview
 * @property {{total: number, rows: Row[]}} rows
 * @property {Explanation} explain
 * @property {{total: number, questions: Question[]}} queue
 * @property {{patterns: (Pattern & {rows: number, doubtful: number, best?: Evidence})[], banned: Verdict[]}} patterns
 * @property {{total: number, taught: number, verdicts: Verdict[]}} verdicts
 * @property {{growth: Step[], confidences: number[], hosts: Health[], failures: string[] | null}} plots
 */

import {here} from './address.js';

/** The relation that the server chose at first stays, even if a later harvest would make it choose another. */
export const fallback = {relation: ''};

export const relation = () => here().relation ?? fallback.relation;

/** @param {string} path @param {Record<string, string>} query */
export const address = (path, query = {}) => `api/${path}?${new URLSearchParams({...query, relation: relation()})}`;

/** @param {string} url @param {RequestInit} [options] */
async function call(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error('the page’s server does not answer; start it again with “harvest review”');
  });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response.json();
}

/**
 * @template {keyof Answers} Path
 * @param {Path} path @param {Record<string, string>} [query]
 * @returns {Promise<Answers[Path]>}
 */
export const get = (path, query) => call(address(path, query));

/** @param {Request} request @returns {Promise<Verdict>} */
export const give = request => call(address('verdicts'), {method: 'POST', body: JSON.stringify(request)});

/** @param {number} number @returns {Promise<{text: string}>} */
export const undo = number => call(address(`verdicts/${number}`), {method: 'DELETE'});
