/** Contexts, translations and namesakes in the formats that people edit. */
import test from 'ava';
import { Glossary } from '../dist/index.js';
import { byTerm, changing, FORMATS, without, workspace } from './support/edits.ts';
import { BOATS, defined, stated } from './support/glossary.ts';

const JIB = BOATS[1].sentence;
const [GPS, GPS_JA] = [
  stated('GPS', 'a way to fix a position', { source: 'en.txt:1' }),
  defined('[GPS]とは、{衛星で位置を測る<仕組み>}である。', { language: 'ja' }),
];

for (const format of Object.keys(FORMATS)) {
  const [yes, no, none] = format === 'csv' ? ['yes', '', ''] : [true, false, undefined];

  test(`${format}: the mark and the context come when a definition is cleared, and go when one is typed`, async (t) => {
    const file = await workspace(t, format);
    const marks = () => [file.row('jib').needsDefinition, file.row('jib').context];
    t.deepEqual(marks(), [no, none]);
    file.edit(changing('jib', { definition: '' }));
    t.like(byTerm(await Glossary.open(file.path)).jib, { needsDefinition: true, context: JIB });
    for (let run = 0; run < 2; run++) {
      await file.rerun();
      t.deepEqual(marks(), [yes, JIB]);
    }
    file.edit(changing('jib', { definition: 'a headsail' }));
    t.like((await file.rerun()).jib, { needsDefinition: false, context: undefined, extra: undefined });
    t.deepEqual(marks(), [no, none]);
  });

  for (const [name, tidy] of Object.entries({
    'the marks corrected by hand': (row) => ({ ...row, needsDefinition: 'FALSE', context: '' }),
    'no column for the mark': ({ needsDefinition, ...row }) => row,
    'no tracking': ({ tracking, ...row }) => row,
  })) {
    test(`${format}: with every definition typed in and ${name}, no mark or context stays`, async (t) => {
      const file = await workspace(t, format);
      file.edit((rows) => rows.map((row) => ({ ...row, definition: '' })));
      await file.rerun();
      file.edit((rows) => rows.map((row) => tidy({ ...row, definition: 'a part of a boat' })));
      await file.rerun();
      t.deepEqual(
        file.rows().map((row) => [row.needsDefinition, row.context]),
        Array(5).fill([no, none]),
      );
    });
  }

  test(`${format}: a context that is typed over ours is the context from then on`, async (t) => {
    const file = await workspace(t, format);
    file.edit(changing('jib', { definition: '' }));
    await file.rerun();
    file.edit(changing('jib', { context: 'Hoist the jib.' }));
    await file.rerun();
    t.like((await file.rerun()).jib, { context: 'Hoist the jib.', extra: undefined });
  });

  test(`${format}: translations are edited, kept and cleared, and a cell that is none stays as typed`, async (t) => {
    const file = await workspace(t, format);
    file.edit(changing('keel', { translations: 'de: Kiel | French: quille; pt_br：quilha' }));
    file.edit(changing('jib', { translations: 'ask Berlin' }));
    await file.rerun();
    const translations = { de: 'Kiel', fr: 'quille', 'pt-BR': 'quilha' };
    t.deepEqual((await file.rerun()).keel.translations, translations);
    t.deepEqual(
      file.row('keel').translations,
      format === 'csv' ? 'de: Kiel | fr: quille | pt-BR: quilha' : translations,
    );
    t.is(file.row('jib').translations, 'ask Berlin');
    file.edit(changing('keel', { translations: none }));
    t.false('translations' in (await file.rerun()).keel);
  });

  const both = async (t) => {
    const file = await workspace(t, format, [...BOATS, GPS]);
    file.edit((rows) => [...rows, { term: 'GPS', language: 'ja', note: 'ours' }]);
    return file;
  };
  const namesakes = (file) =>
    file
      .rows()
      .flatMap(({ term, language, definition, note }) => (term === 'GPS' ? [[language, definition, note || '']] : []))
      .sort();

  test(`${format}: a row added in another language neither annotates nor takes its namesake's entry`, async (t) => {
    const file = await both(t);
    for (let run = 0; run < 2; run++) await file.rerun();
    t.deepEqual(namesakes(file), [
      ['en', GPS.definition.text, ''],
      ['ja', '', 'ours'],
    ]);
    file.edit((rows) => rows.filter(({ term, language }) => term !== 'GPS' || language === 'ja'));
    for (let run = 0; run < 2; run++) await file.rerun();
    t.deepEqual(namesakes(file), [['ja', '', 'ours']]);
  });

  test(`${format}: a row added in one language waits for an entry in that language`, async (t) => {
    const file = await workspace(t, format);
    file.edit((rows) => [...rows, { term: 'GPS', language: 'ja' }]);
    await file.rerun();
    await file.rerun([...BOATS, GPS]);
    t.deepEqual(namesakes(file), [
      ['en', GPS.definition.text, ''],
      ['ja', '', ''],
    ]);
    await file.rerun([...BOATS, GPS_JA]);
    t.deepEqual(namesakes(file), [['ja', GPS_JA.definition.text, '']]);
  });

  test(`${format}: namesakes keep their own tracking through a sort that leaves it behind`, async (t) => {
    const file = await both(t);
    file.edit(without('jib'));
    await file.rerun();
    const before = namesakes(file);
    const trackingOf = (rows, language) => rows.find((it) => it.term === 'GPS' && it.language !== language).tracking;
    file.edit((rows) =>
      rows.map((row) => (row.term === 'GPS' ? { ...row, tracking: trackingOf(rows, row.language) } : row)),
    );
    await file.rerun([...BOATS, stated('GPS', 'a fix by satellites')]);
    t.deepEqual(namesakes(file), [['en', 'a fix by satellites', ''], before[1]]);
  });
}

test('a program sets translations, but not what is derived', async (t) => {
  const { path } = await workspace(t, 'csv');
  const glossary = await Glossary.open(path);
  const save = (set) => glossary.save(path, { apply: [{ id: glossary.rows[0].id, set }] });
  const { entry } = (await save({ definition: '', translations: { de: 'Teil' } })).rows[0];
  t.like(entry, { needsDefinition: true, context: entry.evidence[0].text, translations: { de: 'Teil' } });
  for (const set of [{ needsDefinition: false }, { context: 'x' }, { translations: { 'not one': 'x' } }])
    await t.throwsAsync(save(set), { code: 'INVALID_ARGUMENT' });
});
