/** One entry of the HTML page. */
import { isDefining } from '../glossary/entry.js';
import type { Evidence } from '../terms/term.js';
import { crossLinks } from './cross-links.js';
import { warningsOf } from './facts.js';
import { escapeMarkup } from './markup.js';
import type { Publication, PublishedEntry } from './publication.js';

/** Where an entry stands in alphabetical order. */
interface Filing {
  readonly initial: string;
  readonly position: number;
  /** Whether the page, as it is written, shows the initial above it. */
  readonly opensLetter: boolean;
}

export const linkTo = ({ id }: PublishedEntry, text: string): string =>
  `<a href="#term-${id}">${escapeMarkup(text)}</a>`;

const joined = (parts: readonly (string | false | undefined)[]): string => parts.filter(Boolean).join('\n');

/** A sentence with its term and defining words marked. Where the two overlap, the earlier one wins. */
function highlight(evidence: Evidence): string {
  const { text } = evidence;
  if (!isDefining(evidence)) return escapeMarkup(text);
  const spans = (['term', 'definition'] as const).map((role) => ({ role, ...evidence[role] }));
  let [html, done] = ['', 0];
  for (const { role, start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (end <= done) continue;
    const from = Math.max(start, done);
    html += `${escapeMarkup(text.slice(done, from))}<mark class="${role}">${escapeMarkup(text.slice(from, end))}</mark>`;
    done = end;
  }
  return html + escapeMarkup(text.slice(done));
}

/** Our own words, which may be in another language than the entry's. */
const label = (name: string, text: string, { labels }: Publication, kind = 'label'): string =>
  `<${name} class="${kind}" lang="${labels.language}">${escapeMarkup(text)}</${name}>`;

function head(entry: PublishedEntry, glossary: Publication): string {
  const { term, heading, language, variants, equivalents } = entry;
  return joined([
    `<h2>${linkTo(entry, term)}</h2>`,
    heading !== term && label('p', glossary.nameOf(language), glossary),
    variants.length > 0 && `<p class="variants">${escapeMarkup(variants.join(' · '))}</p>`,
    ...equivalents.map((other) => {
      const names = `<span lang="${other.language}">${escapeMarkup(other.terms.join(' · '))}</span>`;
      return `<p class="translation">${label('b', glossary.nameOf(other.language), glossary)} ${names}</p>`;
    }),
  ]);
}

function links(entry: PublishedEntry, glossary: Publication): string {
  const chip = (name: string): string => {
    const target = glossary.find(name, entry);
    return target ? linkTo(target, name) : `<span>${escapeMarkup(name)}</span>`;
  };
  const chips = (title: string, names: readonly string[]): string =>
    names.length > 0 ? `<p>${label('b', title, glossary)} ${names.map(chip).join(' ')}</p>` : '';
  const { broader, related } = glossary.labels;
  const html = chips(broader, entry.broader ? [entry.broader] : []) + chips(related, entry.related);
  return html && `<div class="links">${html}</div>`;
}

/** The place of each definition, with its sentence. A context is on the page already, so only its place is given. */
function sources(entry: PublishedEntry, glossary: Publication): string {
  const cite = (source: string): string => {
    const [address, name] = [glossary.addressOf(source), escapeMarkup(source.replace(/^https?:\/\//i, ''))];
    return (
      source && `<cite>${address ? `<a href="${escapeMarkup(address)}" rel="noreferrer">${name}</a>` : name}</cite>`
    );
  };
  const items = [entry, ...entry.senses].flatMap(({ definition, source }, at) => {
    const stating = entry.evidence.find((item) => isDefining(item) && item.definition.text === definition);
    const sentence = at > 0 ? stating : entry.context ? undefined : (stating ?? entry.evidence.at(0));
    const html =
      (sentence ? `<blockquote>${highlight(sentence)}</blockquote>` : '') + cite(source || (sentence?.source ?? ''));
    return html ? [`<li>${html}</li>`] : [];
  });
  const summary = label('summary', glossary.labels.source, glossary, 'fold');
  return items.length > 0 ? `<details class="sources">${summary}<ul>${items.join('')}</ul></details>` : '';
}

function body(entry: PublishedEntry, glossary: Publication): string {
  const { definition, context, senses, notes, isDeprecated } = entry;
  const { labels } = glossary;
  const linked = (text: string, own = escapeMarkup): string =>
    crossLinks(text, entry, glossary)
      .map((run) => (run.target ? linkTo(run.target, run.text) : (run.isOwn ? own : escapeMarkup)(run.text)))
      .join('');
  const stressed = (name: string): string => `<strong>${escapeMarkup(name)}</strong>`;
  const others = senses.map((sense) => `<li class="sense">${linked(sense.definition)}</li>`).join('');
  const more = label('summary', labels.senses(senses.length), glossary, 'fold');
  return joined([
    ...warningsOf(entry, glossary).map((mark) => label('p', mark, glossary, isDeprecated ? 'flag deprecated' : 'flag')),
    definition && `<p class="sense">${linked(definition)}</p>`,
    context && `<p class="context">${label('b', labels.context, glossary)} <q>${linked(context, stressed)}</q></p>`,
    ...notes.map((note) => `<p class="note">${label('b', labels.note, glossary)} <span>${linked(note)}</span></p>`),
    others && `<details>${more}<ol start="${definition ? 2 : 1}">${others}</ol></details>`,
    links(entry, glossary),
    sources(entry, glossary),
  ]);
}

export function article(entry: PublishedEntry, glossary: Publication, filing: Filing): string {
  const data = `data-rank="${entry.rank}" data-position="${filing.position}" data-initial="${escapeMarkup(filing.initial)}"`;
  return `<article id="term-${entry.id}" lang="${entry.language}" ${data}${filing.opensLetter ? ' class="opens"' : ''}>
<div class="head">${head(entry, glossary)}</div>
<div class="body">${body(entry, glossary)}</div>
</article>
`;
}
