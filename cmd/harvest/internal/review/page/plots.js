// The table's growth, the spread of its confidence, and the health of the crawl.

import {linkTo} from './address.js';
import * as api from './api.js';
import {count, el, fill, number, quoted, svg} from './dom.js';

/** @import {Health, Overview, Step} from './api.js' */

const height = 220, margin = {top: 12, right: 16, bottom: 26, left: 56}, mostHosts = 40;

/** Axes for counts up to most, drawn at their real width so that labels keep their size. @param {number} width @param {number} most @param {string} label */
function frame(width, most, label) {
  const power = 10 ** Math.floor(Math.log10(Math.max(most / 4, 1)));
  const step = power * ([1, 2, 5].find(n => n * power * 4 >= most) ?? 10);
  const steps = Math.max(1, Math.ceil(most / step));
  /** @param {number} share */
  const x = share => margin.left + share * (width - margin.left - margin.right);
  /** @param {number} n */
  const y = n => height - margin.bottom - (n / (steps * step)) * (height - margin.top - margin.bottom);
  const plot = svg('svg', {width, height, role: 'group', 'aria-label': label}, Array.from({length: steps + 1}, (_, i) => svg('g', {},
    svg('line', {class: 'rule', x1: x(0), x2: x(1), y1: y(i * step), y2: y(i * step)}),
    svg('text', {x: x(0) - 8, y: y(i * step) + 4, 'text-anchor': 'end'}, number(i * step)))));
  /** @param {number} share @param {string} text @param {string} anchor */
  const tick = (share, text, anchor = 'middle') => plot.append(svg('text', {x: x(share), y: height - 6, 'text-anchor': anchor}, text));
  return {plot, x, y, tick};
}

/** @param {Step[]} steps @param {number} width */
function growth(steps, width) {
  const times = steps.map(s => Date.parse(s.at)), span = times[times.length - 1] - times[0];
  const {plot, x, y, tick} = frame(width, steps.reduce((most, s) => Math.max(most, s.rows), 0), `Rows over time, from ${steps[0].rows} to ${steps[steps.length - 1].rows}`);
  const xs = times.map(time => x(span ? (time - times[0]) / span : 0.5));
  const line = steps.map((s, i) => (i ? `H${xs[i]}V${y(s.rows)}` : `M${xs[0]},${y(s.rows)}`)).join('');
  /** @param {number} time */
  const when = time => new Date(time).toLocaleString('en-GB', span < 3 * 864e5
    ? {day: 'numeric', month: 'short', hour: '2-digit', minute: '2-digit'} : {day: 'numeric', month: 'short', year: 'numeric'});
  plot.append(svg('path', {class: 'area', d: `${line}V${y(0)}H${xs[0]}Z`}), svg('path', {class: 'line', d: line}),
    ...steps.map((s, i) => svg('circle', {class: steps.length > 60 ? 'dot faint' : 'dot', cx: xs[i], cy: y(s.rows), r: 3.5},
      svg('title', {}, `${when(times[i])}: ${count(s.rows, 'row')}, ${number(s.added)} added, ${number(s.withdrawn)} withdrawn`))));
  if (span) tick(0, when(times[0]), 'start');
  tick(span ? 1 : 0.5, when(times[0] + span), span ? 'end' : 'middle');
  return plot;
}

/** @param {number[]} counts @param {Overview} overview @param {number} width */
function spread(counts, overview, width) {
  const {plot, x, y, tick} = frame(width, Math.max(...counts), 'Facts by confidence');
  counts.forEach((n, i) => {
    const [from, to] = [i / counts.length, (i + 1) / counts.length];
    const label = `${count(n, 'fact')} from ${from.toFixed(2)} to ${to.toFixed(2)}`;
    const top = Math.min(y(n), y(0) - 1);
    if (n > 0) plot.append(svg('a', {href: linkTo({view: 'table', min: String(from), max: String(to), origin: 'harvested'}), 'aria-label': label},
      svg('title', {}, label),
      svg('rect', {class: from < overview.threshold ? 'bar doubtful' : 'bar', x: x(from) + 1, width: x(to) - x(from) - 2, y: top, height: y(0) - top, rx: 1.5})));
  });
  plot.append(svg('line', {class: 'threshold', x1: x(overview.threshold), x2: x(overview.threshold), y1: margin.top, y2: y(0)}),
    svg('text', {class: 'halo', x: x(overview.threshold) + 6, y: margin.top + 14}, 'exported →'));
  for (const share of [0, 0.2, 0.4, 0.6, 0.8, 1]) tick(share, String(share));
  return plot;
}

/** @type {[keyof Health & ('read' | 'resting' | 'skipped' | 'left' | 'failed'), string][]} */
const outcomes = [['read', 'Read'], ['resting', 'Not due'], ['left', 'Left for later'], ['skipped', 'Skipped'], ['failed', 'Failed']];

/** @param {Health} h */
function host(h) {
  const parts = outcomes.filter(([key]) => h[key] > 0);
  const reasons = Object.entries(h.reasons ?? {}).sort((a, b) => b[1] - a[1]).map(([reason, n]) => `${reason} (${number(n)})`);
  return el('li', {class: 'host'},
    el('strong', {}, quoted(h.host)),
    el('div', {class: 'stack', 'aria-hidden': 'true'}, parts.map(([key, label]) => {
      const part = el('span', {class: key, title: `${label}: ${number(h[key])}`});
      part.style.flexGrow = String(h[key]);
      return part;
    })),
    el('p', {class: 'quiet'}, [`${number(h.read)} read`, h.resting > 0 && `${number(h.resting)} not due`, ...reasons].filter(Boolean).join(' · ')));
}

/** @param {api.Answers['plots']} plots */
const crawl = ({hosts, failures}) => el('section', {class: 'card wide'},
  el('h2', {}, 'Crawl health'),
  el('p', {class: 'quiet'}, hosts.length > 0 ? 'What became of each host’s URLs in the last harvest.' : 'The last harvest fetched nothing.'),
  failures?.map(text => el('p', {class: 'problem'}, quoted(`Could not read ${text}`))),
  hosts.length > 0 && el('p', {class: 'legend', 'aria-hidden': 'true'}, outcomes.map(([key, label]) => el('span', {}, el('i', {class: key}), label))),
  el('ul', {class: 'lines'}, hosts.slice(0, mostHosts).map(host)),
  hosts.length > mostHosts && el('p', {class: 'quiet'}, `And ${count(hosts.length - mostHosts, 'more host')}; “harvest status --json” lists all.`));

/** @returns {import('./main.js').View} */
export function plotsView() {
  const element = el('div', {class: 'column plots'});
  const [first, second] = [el('div', {class: 'plot'}), el('div', {class: 'plot'})];
  let draw = () => {};
  new ResizeObserver(() => draw()).observe(first);
  return {
    element,
    async load(overview) {
      const plots = await api.get('plots');
      return () => {
        fill(element,
          el('section', {class: 'card'}, el('h2', {}, 'Growth'),
            el('p', {class: 'quiet'}, `${count(overview.rows, 'row')} from ${count(overview.pages, 'page')}. `, plots.growth.length < 2 && 'Each harvest adds a point.'), first),
          el('section', {class: 'card'}, el('h2', {}, 'Confidence'), el('p', {class: 'quiet'}, 'Unreviewed facts. A bar leads to its rows.'), second),
          crawl(plots));
        draw = () => {
          if (first.clientWidth === 0) return;
          fill(first, growth(plots.growth, first.clientWidth));
          fill(second, spread(plots.confidences, overview, second.clientWidth));
        };
        draw();
      };
    },
  };
}
