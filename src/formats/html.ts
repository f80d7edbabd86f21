import { alphabetical } from './alphabet.js';
import type { Format } from './format.js';
import { SCRIPT, STYLE } from './html-assets.js';
import { article, linkTo } from './html-entry.js';
import { escapeMarkup, policyHash } from './markup.js';
import type { Publication } from './publication.js';

const SIGNATURE = '<meta name="generator" content="lexmine">';

function* write(glossary: Publication): Generator<string> {
  const { entries, language, labels } = glossary;
  const title = escapeMarkup(glossary.heading);
  const filed = alphabetical(entries, (entry) => entry, language);
  const filings = new Map(filed.map(({ item, initial }, position) => [item, { initial, position }]));
  const openers = filed.filter(({ initial }, at) => initial !== filed[at - 1]?.initial);
  const opening = new Set(openers.map(({ item }) => item));
  const byName = filed.every(({ item }, at) => item === entries[at]);
  const byRank = !byName && entries.every((entry, at) => at === 0 || entries[at - 1].rank < entry.rank);
  yield `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; style-src ${policyHash(STYLE)}; script-src ${policyHash(SCRIPT)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${SIGNATURE}
<title>${title}</title>
<style>${STYLE}</style>
</head>
<body>
<header>
<h1>${title}</h1>
<p id="count" role="status" lang="${labels.language}" data-matches="${labels.matches(entries.length)}">${labels.terms(entries.length)}</p>
</header>
<div id="bar" lang="${labels.language}"><div>
<div id="tools" role="search" hidden>
<input id="search" type="search" placeholder="${labels.search}" aria-label="${labels.search}" autocomplete="off">
<div class="orders" role="group" aria-label="${labels.order}">
<button id="by-rank" aria-pressed="${byRank}">${labels.byRank}</button><button id="by-name" aria-pressed="${byName}">${labels.byName}</button>
</div>
</div>
<nav aria-label="${labels.index}" lang="${language}">${openers.map(({ item, initial }) => linkTo(item, initial)).join(' ')}</nav>
</div></div>
<main>
`;
  for (const entry of entries) {
    const { initial = '', position = 0 } = filings.get(entry) ?? {};
    yield article(entry, glossary, { initial, position, opensLetter: byName && opening.has(entry) });
  }
  yield `</main>
<p id="nothing" lang="${labels.language}" hidden>${labels.nothing}</p>
<script>${SCRIPT}</script>
</body>
</html>
`;
}

/** One page that needs no other file and reads without scripts. Its policy lets only its own script and style run. */
export const HTML: Format<Publication> = {
  extensions: ['.html', '.htm'],
  write,
  recognises: (head) => head.includes(SIGNATURE),
};
