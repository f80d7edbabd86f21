/** The style and script of the HTML page. Neither holds any text from the documents. */

export const STYLE = `
:root {
  color-scheme: light dark;
  --paper: light-dark(#fcfbf8, #16181c);
  --card: light-dark(#fff, #1e2127);
  --ink: light-dark(#1d2129, #e8e6e1);
  --soft: light-dark(#5d6470, #a2a8b3);
  --rule: light-dark(#e4e1d8, #30343c);
  --accent: light-dark(#0b6463, #72d0c8);
  --term: light-dark(#fde6a8, #5a4714);
  --definition: light-dark(#dff1ec, #1c3b3a);
  --warning: light-dark(#7a5200, #e9c46a);
  --danger: light-dark(#a3261c, #ff9d94);
  --serif: Charter, 'Bitstream Charter', 'Charis SIL', 'Iowan Old Style', Cambria, Georgia, serif;
  --sans: Inter, system-ui, sans-serif;
  --page: min(62rem, 100% - 2.5rem);
}
* { box-sizing: border-box; margin: 0; }
[hidden] { display: none !important; }
html { scroll-padding-top: var(--bar, 6rem); }
body {
  padding-bottom: 4rem; background: var(--paper); color: var(--ink); overflow-wrap: anywhere;
  font: 1rem/1.5 var(--sans);
}
header, main, #bar > div, #nothing { width: var(--page); margin-inline: auto; }
header { padding: 2.75rem 0 0.75rem; }
h1 { font: 700 clamp(1.8rem, 5vw, 2.6rem)/1.15 var(--serif); letter-spacing: -0.015em; }
#count { margin-top: 0.4rem; color: var(--soft); font-size: 0.85rem; }
a { color: var(--accent); text-decoration-thickness: 1px; text-underline-offset: 0.18em; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
#bar { position: sticky; top: 0; z-index: 1; background: var(--paper); }
#bar > div { border-bottom: 2px solid var(--ink); }
#tools { display: flex; gap: 0.6rem; padding-top: 0.75rem; }
nav { display: flex; flex-wrap: wrap; padding: 0.35rem 0; font-size: 0.9rem; font-weight: 600; }
nav a { flex: none; min-width: 1.75rem; padding: 0.25rem; border-radius: 0.35rem; text-align: center; text-decoration: none; }
nav a:hover { background: var(--definition); }
input, .orders { border: 1px solid var(--rule); border-radius: 0.5rem; background: var(--card); }
input { flex: 1; min-width: 0; padding: 0.55rem 0.85rem; color: inherit; font: inherit; text-overflow: ellipsis; }
.orders { display: flex; padding: 3px; }
button {
  padding: 0 0.8rem; border: 0; border-radius: 0.35rem; background: none; color: var(--soft); cursor: pointer;
  font: inherit; font-size: 0.85rem; white-space: nowrap;
}
button[aria-pressed='true'] { background: var(--accent); color: var(--paper); }
article {
  display: grid; grid-template-columns: 14rem minmax(0, 1fr); gap: 0.4rem 2rem; padding: 1.3rem 0;
  border-bottom: 1px solid var(--rule);
}
article.opens::before {
  content: attr(data-initial); grid-column: 1 / -1; margin-bottom: 0.5rem; color: var(--accent);
  font: 700 1.9rem/1.1 var(--serif);
}
h2 { font: 700 1.25rem/1.3 var(--serif); }
h2 a { color: inherit; text-decoration: none; }
:target h2 a { background: var(--term); box-shadow: 0 0 0 0.2em var(--term); border-radius: 1px; }
article:has(.deprecated) h2 { color: var(--soft); text-decoration: line-through 1px; }
.variants, .translation { margin-top: 0.2rem; color: var(--soft); font-size: 0.82rem; }
.translation span { color: var(--ink); }
.label {
  margin-right: 0.25rem; color: var(--soft); font-size: 0.68rem; font-weight: 600; letter-spacing: 0.06em;
  text-transform: uppercase;
}
.label:lang(ja), .label:lang(zh) { font-size: 0.75rem; }
.body > * + * { margin-top: 0.55rem; }
.sense { font: 1.12rem/1.45 var(--serif); }
.sense:lang(ja), .sense:lang(zh) { font: 1.02rem/1.75 var(--sans); }
h1:lang(ja), h1:lang(zh), h2:lang(ja), h2:lang(zh) { font-family: var(--sans); }
.flag {
  width: fit-content; margin-top: 0.15rem; padding: 0.05rem 0.5rem; border: 1px dashed; border-radius: 0.3rem;
  color: var(--warning); font-size: 0.78rem; font-weight: 600;
}
.flag.deprecated { border-style: solid; color: var(--danger); }
.context, .note { font-size: 0.92rem; line-height: 1.6; }
.context { color: var(--soft); }
.context strong { color: var(--ink); font-weight: 600; }
#nothing { padding: 3rem 0; color: var(--soft); text-align: center; }
summary { width: fit-content; color: var(--accent); cursor: pointer; font-size: 0.82rem; }
ol { padding-left: 1.4rem; }
li { margin-top: 0.5rem; }
li.sense { font-size: 1rem; }
.sources { color: var(--soft); font-size: 0.82rem; line-height: 1.65; }
.sources summary { color: inherit; }
.sources ul { padding: 0; list-style: none; }
.sources li { padding-left: 0.85rem; border-left: 2px solid var(--rule); }
cite { font: 0.74rem ui-monospace, 'DejaVu Sans Mono', monospace; }
mark { padding: 0.1em 0.15em; border-radius: 0.2em; color: var(--ink); box-decoration-break: clone; }
mark.term { background: var(--term); font-weight: 600; }
mark.definition { background: var(--definition); }
.links, .links p { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0.35rem; }
.links { column-gap: 1.4rem; font-size: 0.8rem; }
.links a, .links span { padding: 0.08rem 0.6rem; border: 1px solid var(--rule); border-radius: 1rem; }
.links a { background: var(--card); text-decoration: none; }
.links a:hover { border-color: var(--accent); }
@media (max-width: 44rem) {
  header { padding-top: 1.75rem; }
  article { grid-template-columns: minmax(0, 1fr); }
  button { padding: 0 0.55rem; }
  nav a { min-width: 1.55rem; padding: 0.1rem; }
}
@media print {
  #bar { display: none; }
  article { break-inside: avoid; }
}
`;

export const SCRIPT = String.raw`
const byId = (id) => document.getElementById(id);
const fold = (text) => text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '').toLowerCase();
const textOf = (node, selector) => [...node.querySelectorAll(selector)].map((part) => part.textContent).join(' · ');
const main = document.querySelector('main');
const search = byId('search');
const count = byId('count');
const total = count.textContent;
const NAMES = 'h2, .variants, .translation span';
const entries = [...main.children].map((node, written) => ({
  node,
  orders: { written, 'by-rank': Number(node.dataset.rank), 'by-name': Number(node.dataset.position) },
  names: fold(textOf(node, NAMES)),
  text: fold(textOf(node, NAMES + ', .sense, q, .note span')),
}));
const buttons = [byId('by-rank'), byId('by-name')];

// The entry that the query names comes first, then those whose names hold it, then those whose text does.
function show() {
  const query = fold(search.value).trim();
  const words = query.split(/\s+/);
  const order = document.querySelector('[aria-pressed=true]')?.id ?? 'written';
  const found = entries.filter(({ text }) => words.every((word) => text.includes(word)));
  for (const entry of found) entry.fit = entry.names.includes(query) + entry.names.split(' · ').includes(query);
  main.replaceChildren();
  for (const { node } of found.sort((a, b) => b.fit - a.fit || a.orders[order] - b.orders[order])) {
    const isFirst = node.dataset.initial !== main.lastChild?.dataset.initial;
    node.classList.toggle('opens', isFirst && order === 'by-name' && !query);
    main.append(node);
  }
  count.textContent = query ? count.dataset.matches.replace('%', found.length) : total;
  byId('nothing').hidden = found.length > 0;
}

function choose(chosen) {
  for (const button of buttons) button.setAttribute('aria-pressed', button === chosen);
  show();
}

search.addEventListener('input', show);
for (const button of buttons) button.addEventListener('click', () => choose(button));
// A link may lead to an entry that the search hides, and a letter to entries that only one order keeps together.
addEventListener('click', ({ target }) => {
  const isLetter = target.closest('nav a');
  if (!isLetter && !(search.value && target.closest('a[href^="#"]'))) return;
  search.value = '';
  if (isLetter) choose(byId('by-name'));
  else show();
});
addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target === search) return;
  event.preventDefault();
  search.focus();
});
byId('tools').hidden = false;
// The index may take several lines, and a link's target must clear them.
const clear = () => document.documentElement.style.setProperty('--bar', byId('bar').offsetHeight + 'px');
new ResizeObserver(clear).observe(byId('bar'));
`;
