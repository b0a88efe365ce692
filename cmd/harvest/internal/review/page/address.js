// The address holds all that a view shows, as in #view=table&q=nokia, so any view can be bookmarked and gone back to.

/** @typedef {Record<string, string | undefined>} Place */

/** @returns {Place} */
export const here = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** The entries that have a value. @param {Place} place @returns {Record<string, string>} */
export const filled = place => Object.fromEntries(Object.entries(place).flatMap(([key, value]) => (value ? [[key, value]] : [])));

/** The link to a place in the same relation. @param {Place} place */
export const linkTo = place => `#${new URLSearchParams(filled({relation: here().relation, ...place}))}`;

/** Changes a part of the address, and keeps no history of it. @param {Place} changes */
export const amend = changes => location.replace(linkTo({...here(), ...changes}));
