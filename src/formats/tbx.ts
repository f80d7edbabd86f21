/** TBX-Basic, for translators' tools, in both editions of ISO 30042. They differ in their head and four names. */
import { abbreviates } from '../terms/fold.js';
import type { Format } from './format.js';
import { escapeMarkup } from './markup.js';
import { webAddress } from './places.js';
import type { Publication, PublishedEntry } from './publication.js';

interface Edition {
  readonly root: string;
  readonly attributes: string;
  readonly header: string;
  /** What the header has after its description of the file. */
  readonly encoding: readonly string[];
  readonly concept: string;
  readonly language: string;
  readonly term: string;
}

const SIGNATURE = '<sourceDesc><p>Extracted by lexmine</p></sourceDesc>';

const element = (name: string, text: string, attributes = ''): string =>
  `<${name}${attributes && ` ${attributes}`}>${escapeMarkup(text)}</${name}>`;

const nest = (name: string, children: readonly string[], attributes = ''): string[] => [
  `<${name}${attributes && ` ${attributes}`}>`,
  ...children.map((line) => `  ${line}`),
  `</${name}>`,
];

/** An XML name, which allows fewer letters than `id` holds. */
const identifier = ({ id }: PublishedEntry): string =>
  `c-${id.replace(/[^a-z\d-]/gu, (letter) => `_${letter.codePointAt(0)?.toString(16)}`)}`;

function described(type: string, text: string, source: string): string[] {
  if (!text) return [];
  const cited = source ? [element('admin', source, 'type="source"')] : [];
  return nest('descripGrp', [element('descrip', text, `type="${type}"`), ...cited]);
}

function termType(variant: string, term: string): string {
  if (abbreviates(variant, term)) return 'acronym';
  return abbreviates(term, variant) ? 'fullForm' : 'variant';
}

function concept(entry: PublishedEntry, glossary: Publication, edition: Edition): string[] {
  const { term, definition, variants, broader, related, senses, source, evidence, language } = entry;
  const references = [...new Set([broader, ...related])].flatMap((name) => {
    const target = glossary.find(name, entry);
    return target ? [element('ref', name, `type="crossReference" target="${identifier(target)}"`)] : [];
  });
  const address = webAddress(source);
  if (address)
    references.push(element('xref', source, `type="externalCrossReference" target="${escapeMarkup(address)}"`));
  const context = evidence.slice(0, 1).flatMap((first) => described('context', first.text, first.source));
  const { labels } = glossary;
  const status = entry.isDeprecated
    ? [element('termNote', 'deprecatedTerm-admn-sts', 'type="administrativeStatus"')]
    : [];
  const remarks = [
    ...senses.map(
      (sense) => `${labels.sense}${labels.colon}${sense.definition}${sense.source && ` (${sense.source})`}`,
    ),
    ...(broader ? [labels.broader + labels.colon + broader] : []),
  ];
  const section = [
    ...described('definition', definition, source),
    ...remarks.map((text) => element('note', text)),
    ...nest(edition.term, [element('term', term), ...status, ...context]),
    ...variants.flatMap((variant) => {
      const type = element('termNote', termType(variant, term), 'type="termType"');
      return nest(edition.term, [element('term', variant), type, ...status]);
    }),
  ];
  const translations = entry.equivalents.flatMap((other) => {
    const terms = other.terms.flatMap((name) => nest(edition.term, [element('term', name)]));
    return nest(edition.language, terms, `xml:lang="${other.language}"`);
  });
  const notes = [...(entry.needsDefinition ? [labels.needsDefinition] : []), ...entry.notes];
  const children = [
    ...notes.map((text) => element('note', text)),
    ...references,
    ...nest(edition.language, section, `xml:lang="${language}"`),
    ...translations,
  ];
  return nest(edition.concept, children, `id="${identifier(entry)}"`);
}

function* write(glossary: Publication, edition: Edition): Generator<string> {
  const file = nest('fileDesc', [`<titleStmt>${element('title', glossary.title)}</titleStmt>`, SIGNATURE]);
  yield `<?xml version="1.0" encoding="UTF-8"?>
<${edition.root} ${edition.attributes} xml:lang="${glossary.language}">
  ${nest(edition.header, [...file, ...edition.encoding]).join('\n  ')}
  <text>
    <body>
`;
  for (const entry of glossary.entries) yield `      ${concept(entry, glossary, edition).join('\n      ')}\n`;
  yield `    </body>\n  </text>\n</${edition.root}>\n`;
}

const tbx = (extensions: readonly string[], edition: Edition): Format<Publication> => ({
  extensions,
  write: (glossary) => write(glossary, edition),
  recognises: (head) => head.some((line) => line.trim() === SIGNATURE),
});

/** The only one that translate-toolkit, Weblate and OmegaT read. */
export const TBX_2008 = tbx(['.tbx', '.xml'], {
  root: 'martif',
  attributes: 'type="TBX-Basic"',
  header: 'martifHeader',
  encoding: nest('encodingDesc', [element('p', 'TBXBasicXCSV02.xcs', 'type="XCSURI"')]),
  concept: 'termEntry',
  language: 'langSet',
  term: 'tig',
});

/** The standard's current one, in its DCA style. */
export const TBX_2019 = tbx([], {
  root: 'tbx',
  attributes: 'type="TBX-Basic" style="dca" xmlns="urn:iso:std:iso:30042:ed-2"',
  header: 'tbxHeader',
  encoding: [],
  concept: 'conceptEntry',
  language: 'langSec',
  term: 'termSec',
});
