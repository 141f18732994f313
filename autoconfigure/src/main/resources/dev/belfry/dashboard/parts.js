import { query } from './api.js';
import { h } from './dom.js';
import { soFar, words } from './format.js';

const TONES = {
  FAILED: 'bad', GAVE_UP: 'bad', SILENT: 'bad', UNWELL: 'bad', VACANT: 'bad', ERROR: 'bad',
  PAUSED: 'warn', STANDING_IN: 'warn', SHORT_TERM: 'warn', WARNING: 'warn',
  SUCCEEDED: 'good', HEALTHY: 'good', AT_HOME: 'good', ACTIVE: 'good',
  RUNNING: 'busy',
};

export const none = () => h('span.muted', '–');

export const href = (view, parameters = {}) => `#/${view}?${query(parameters)}`.replace(/\?$/, '');

export const go = (view, parameters) => location.hash = href(view, parameters);

export const link = (text, view, parameters) => h('a', { href: href(view, parameters) }, text);

export const timerLink = ({ handler, key }) => h('a.key', { href: href('timer', { handler, key }) }, key);

export const badge = state => h(`span.badge.${TONES[state] ?? ''}`, words(state));

export const countLink = (value, tone, view, parameters, complete = true) =>
  value ? h(`a.${tone}`, { href: href(view, parameters) }, soFar(value, complete)) : h('span.muted', '0');

// Without the exception's package, so that the message fits.
export const errorLine = text => text ? h('span.error-line', { title: text }, text.replace(/^(\w+\.)+(?=[A-Z])/, '')) : none();

export const heading = (title, ...tools) => h('div.heading', h('h1', title), h('div.buttons', tools));

export const card = (title, tools, ...content) =>
  h('section.card', title && h('div.card-head', h('h2', title), tools), content);

export const empty = (title, hint) => h('div.empty', h('strong', title), h('p', hint));

export const facts = pairs =>
  h('dl.facts', Object.entries(pairs).map(([name, value]) => h('div', h('dt', name), h('dd', value ?? none()))));

/** Columns map 'Title' or 'Title.class' to a function of the row. On a narrow screen each row becomes a labelled block. */
export function table(rows, columns, whenEmpty) {
  if (!rows.length) return whenEmpty;
  const specs = Object.entries(columns).filter(([, cell]) => cell).map(([name, cell]) => [...`${name}.`.split('.', 2), cell]);
  return h('div.scroll', h('table',
    h('thead', h('tr', specs.map(([title, style]) => h(`th.${style}`, { scope: 'col' }, h('span', title))))),
    h('tbody', rows.map(row => h('tr', specs.map(([title, style, cell]) =>
      h(`td.${style}`, { 'data-label': title }, h('div', cell(row) ?? none()))))))));
}

export const pager = (view, parameters, page) => (parameters.after || page.next) && h('div.pager',
  parameters.after && h('a.button', { href: href(view, { ...parameters, after: null }) }, 'First page'),
  page.next && h('a.button', { href: href(view, { ...parameters, after: page.next }) }, 'Next page'));

/** Options are pairs of a value and its label. */
export const select = (label, name, options, value) => h('label', label,
  h('select', { name, id: `field-${name}` },
    options.map(([option, text]) => h('option', { value: option, selected: option === (value ?? '') }, text))));

export const handlerSelect = (handlers, value) => select('Handler', 'handler',
  [['', 'All'], ...[...new Set([...handlers.map(({ handler }) => handler), value])].filter(Boolean).map(name => [name, name])],
  value);

export const input = (label, name, value, placeholder) =>
  h('label.grow', label, h('input', { type: 'search', name, id: `field-${name}`, value, placeholder, spellcheck: 'false' }));

/** A form that puts its fields into the address, so that a search can be bookmarked and sent to others. */
export function filters(view, parameters, ...fields) {
  const search = form => go(view, { ...parameters, after: null, ...Object.fromEntries(new FormData(form)) });
  const onsubmit = event => {
    event.preventDefault();
    search(event.target);
  };
  const onchange = event => {
    if (event.target instanceof HTMLSelectElement) search(event.target.form);
  };
  return h('form.filters', { role: 'search', onsubmit, onchange }, fields,
    h('button', 'Search'),
    Object.keys(parameters).length > 0 && h('a.button.quiet', { href: href(view) }, 'Clear'));
}
