/** The ways in which `expand` writes its answers. */
import type { Expansion, Member } from '../expansion/index.js';
import { csvFormat, headerCells } from '../formats/csv.js';
import { adapt, type StreamFormat } from '../formats/format.js';
import { jsonLinesFormat } from '../formats/jsonl.js';
import { type Entity, SPACY } from '../formats/spacy.js';
import { printable, table, tableFormat } from './table.js';
import { excerpt, listLine, PLAIN_LIST, TERM_COLUMNS } from './term-formats.js';

/** The table shows this many of a member's reasons. */
const REASONS = 4;
const HEADER = ['term', 'score', 'evidence'];
const TERM_HEADER =
  /^(?:seeds,)?term,score,variants,source,evidence(?:,frequency,documents(?:,id,label)?(?:,reasons)?)?$/;

type Answers = readonly Expansion[];
type Row = Member & Pick<Expansion, 'seeds' | 'label' | 'id'>;

const QUERY_COLUMNS = { seeds: (it: Row) => it.seeds.join('; ') };
const NAMING_COLUMNS = { id: (it: Row) => it.id, label: (it: Row) => it.label };

const signed = (weight: number): string => `${weight > 0 ? '+' : ''}${weight.toFixed(1)}`;

/** The reasons that weigh most, for or against. */
function describeReasons({ reasons = [] }: Member, most = reasons.length): string {
  const weighty = reasons.toSorted((a, b) => Math.abs(b.weight) - Math.abs(a.weight)).slice(0, most);
  return weighty.map(({ signal, weight }) => `${signal} ${signed(weight)}`).join(', ');
}

/** Columns that few runs have come last, and only where they are needed. */
function csv(isBatch: boolean): StreamFormat<Answers> {
  const columns = { ...(isBatch && QUERY_COLUMNS), ...TERM_COLUMNS };
  const rowsOf = ({ members, seeds, label, id }: Expansion): Row[] =>
    members.map((it) => ({ ...it, seeds, label, id }));
  return {
    ...csvFormat<Row>(columns),
    write(answers) {
      const isNamed = answers.some(({ label, id }) => label !== undefined || id !== undefined);
      const isExplained = answers.some(({ members }) => members[0]?.reasons);
      const more = {
        ...(isNamed && NAMING_COLUMNS),
        ...(isExplained && { reasons: (it: Row) => describeReasons(it) }),
      };
      return csvFormat<Row>({ ...columns, ...more }).write(answers.flatMap(rowsOf));
    },
    recognises: ([first = '']) => TERM_HEADER.test(headerCells(first).join()),
  };
}

/** A gazetteer wants the seeds too. One that the corpus lacks stays as it was typed. */
function entities({ seeds, readings, label: own, name, members }: Expansion, given?: string): Entity[] {
  const label = own ?? given ?? (name ?? seeds[0]).toUpperCase().replace(/\s+/g, '_');
  const bySeed = new Map(readings.map((reading) => [reading.seed, reading]));
  const spelled = seeds.map((seed) => bySeed.get(seed) ?? { term: seed, variants: [] });
  return [...spelled, ...members].map(({ term, variants }) => ({ label, term, variants }));
}

/**
 * `isBatch` says that the answers are to several queries, and so must say which query each belongs to. `label` is what spaCy
 * is to call every member, in place of the class's name.
 */
export function expansionFormats(isBatch = false, label?: string): Record<string, StreamFormat<Answers>> {
  const block = ({ seeds, label: own, name, members }: Expansion, at: number): string => {
    const title = [isBatch && (own ?? seeds.join(', ')), name && `class: ${name}`].filter(Boolean).join(' → ');
    const evidence = (member: Member): string => (member.reasons ? describeReasons(member, REASONS) : excerpt(member));
    const rows = members.map((member) => [member.term, member.score.toFixed(2), evidence(member)]);
    const body = rows.length > 0 ? table([HEADER, ...rows]) : '';
    return `${at > 0 ? '\n' : ''}${title && `${printable(title)}\n`}${body}`;
  };
  const list = ({ members }: Expansion, at: number): string => (at > 0 ? '\n' : '') + members.map(listLine).join('');
  return {
    table: tableFormat(HEADER, (answers: Answers) => answers.map(block)),
    list: { ...PLAIN_LIST, write: (answers) => answers.map(list) },
    jsonl: isBatch
      ? jsonLinesFormat<Expansion>('seeds', 'members', 'missing')
      : adapt(jsonLinesFormat<Member>('term', 'score', 'variants', 'evidence'), ([{ members }]) => members),
    csv: csv(isBatch),
    spacy: adapt(SPACY, (answers) => answers.flatMap((answer) => entities(answer, label))),
  };
}
