/**
 * Version 0.1 wrote the fixtures. In `terms.*` a person deleted seven rows, rejected 竜骨, renamed one entry, reworded
 * keel, added tiller and a column, closed up `data base`, and saved in an encoding that lacks `μ`.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { Glossary } from '../dist/index.js';
import { folder } from './support/command.ts';
import { BETTER_SAIL, BOOM, byTerm, FORMATS } from './support/edits.ts';
import { BOATS, FORMER_DEFINITIONS, glossaryOf, parts, stated, textOf } from './support/glossary.ts';

const KEPT = ['database', 'fouling', 'keel', 'life jacket', 'sail', 'tiller'];

const copyOf = (t, name, version = '0.1') =>
  join(folder(t, { [name]: readFileSync(new URL(`fixtures/edits-${version}/${name}`, import.meta.url)) }), name);
const rerun = async (path, definitions) => (await glossaryOf(definitions, { edits: path })).save(path);

for (const name of ['terms.csv', 'terms.jsonl']) {
  test(`${name} of version 0.1 keeps its edits and deletions, and the rest follows the corpus`, async (t) => {
    const path = copyOf(t, name);
    for (let run = 0; run < 2; run++) {
      const glossary = await rerun(path, [...FORMER_DEFINITIONS, BETTER_SAIL, BOOM]);
      const entries = byTerm(glossary);
      t.deepEqual(Object.keys(entries).sort(), ['boom', ...KEPT]);
      t.like(entries.keel, { definition: 'the spine of a hull', extra: { owner: 'deck team' } });
      t.is(entries.sail.definition, BETTER_SAIL.definition.text);
      t.is(entries.fouling.definition, 'a film of weed 50 μm thick');
      t.deepEqual(entries['life jacket'].variants, ['PFD']);
      t.like(
        glossary.rows.find(({ entry }) => entry.term === '竜骨'),
        { verdict: 'rejected' },
      );
      t.true(glossary.rows.every(({ proposal, entry }) => !proposal && !('score' in (entry.extra ?? {}))));
    }
    t.is(byTerm(await rerun(path, [stated('fouling', 'weed on a hull')])).fouling.definition, 'weed on a hull');
    t.notRegex(readFileSync(path, 'utf8'), /\bt1\./);
  });

  test(`${name} of version 0.1 keeps its deletions through a run that lacks their terms`, async (t) => {
    const path = copyOf(t, name);
    await rerun(path, [BOOM]);
    const terms = Object.keys(byTerm(await rerun(path, FORMER_DEFINITIONS)));
    for (const term of ['jib', 'shrouds', 'dead-eye', 'Café Latch', '船錨', 'AIS', 'tie'])
      t.false(terms.includes(term), term);
  });

  test(`${name} of version 0.1 publishes without its sources, and without their absolute paths`, async (t) => {
    const glossary = await Glossary.open(copyOf(t, name));
    t.deepEqual(Object.keys(byTerm(glossary)).sort(), KEPT);
    t.is(byTerm(glossary).database.source, 'gear/charts.txt:3');
    t.notRegex(textOf(glossary, 'html'), /home\/ann/);
  });
}

test('ten rows kept of the 452 that version 0.1 wrote stay ten', async (t) => {
  const path = copyOf(t, 'best-ten.csv');
  t.is((await rerun(path, parts(452))).entries.length, 10);
  t.is((await rerun(path, [...parts(452), BOOM])).entries.length, 11);
});

for (const [format, { read, write }] of Object.entries(FORMATS)) {
  const rowsOf = (path) => Object.fromEntries(read(readFileSync(path, 'utf8')).map((row) => [row.term, row]));

  test(`${format} of version 0.1 keeps a column of its own named context`, async (t) => {
    const path = copyOf(t, `terms.${format}`);
    writeFileSync(path, readFileSync(path, 'latin1').replaceAll('owner', 'context'), 'latin1');
    await rerun(path, FORMER_DEFINITIONS);
    t.deepEqual(byTerm(await rerun(path, FORMER_DEFINITIONS)).keel.extra, { context: 'deck team' });
  });

  // In these files a person had cleared jib's definition, and added columns named `context` and `translations`.
  test(`${format} from before lexmine's own context and translations keeps a person's`, async (t) => {
    const path = copyOf(t, `terms.${format}`, 'before-context');
    for (let run = 0; run < 3; run++) {
      const { jib, sail } = byTerm(await rerun(path, BOATS));
      const rows = rowsOf(path);
      t.like(rows.keel, { context: 'boatyard', translations: 'Kiel, quille' });
      t.like(jib, { needsDefinition: true, context: BOATS[1].sentence });
      t.deepEqual([rows.jib.context, sail.translations], ['', { de: 'Segel' }]);
    }
  });

  test(`${format} from before them takes a context that was typed since its last run for the person's`, async (t) => {
    const path = copyOf(t, `terms.${format}`, 'before-context');
    const typed = (row) => (row.term === 'jib' ? { ...row, context: 'foredeck' } : row);
    writeFileSync(path, write(read(readFileSync(path, 'utf8')).map(typed)));
    await rerun(path, BOATS);
    t.like(byTerm(await rerun(path, BOATS)).jib, { context: BOATS[1].sentence, extra: { context: 'foredeck' } });
  });
}
