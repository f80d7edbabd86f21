import { abbreviates } from '../../definitions/abbreviations.js';
import { escapeMarkup } from './markup.js';
import type { Publication, PublishedEntry } from './publication.js';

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

function conceptEntry(entry: PublishedEntry, glossary: Publication): string[] {
  const { term, definition, variants, broader, related, senses, source, evidence, language } = entry;
  const references = [...new Set([broader, ...related])].flatMap((name) => {
    const target = glossary.find(name);
    return target ? [element('ref', name, `type="crossReference" target="${identifier(target)}"`)] : [];
  });
  const context = evidence.slice(0, 1).flatMap((first) => described('context', first.text, first.source));
  const section = [
    ...described('definition', definition, source),
    ...senses.map((sense) => element('note', `Also: ${sense.definition}${sense.source && ` (${sense.source})`}`)),
    ...(broader ? [element('note', `Broader: ${broader}`)] : []),
    ...nest('termSec', [element('term', term), ...context]),
    ...variants.flatMap((variant) =>
      nest('termSec', [element('term', variant), element('termNote', termType(variant, term), 'type="termType"')]),
    ),
  ];
  const children = [...references, ...nest('langSec', section, `xml:lang="${language}"`)];
  return nest('conceptEntry', children, `id="${identifier(entry)}"`);
}

/** TBX-Basic (ISO 30042:2019) in the DCA style, for translators' tools. */
export function* writeTbx(glossary: Publication): Generator<string> {
  yield `<?xml version="1.0" encoding="UTF-8"?>
<tbx type="TBX-Basic" style="dca" xml:lang="${glossary.language}" xmlns="urn:iso:std:iso:30042:ed-2">
  <tbxHeader>
    <fileDesc>
      <titleStmt>${element('title', glossary.title)}</titleStmt>
      <sourceDesc><p>Extracted by lexmine</p></sourceDesc>
    </fileDesc>
  </tbxHeader>
  <text>
    <body>
`;
  for (const entry of glossary.entries) yield `      ${conceptEntry(entry, glossary).join('\n      ')}\n`;
  yield '    </body>\n  </text>\n</tbx>\n';
}
