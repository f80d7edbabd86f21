import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import test from 'ava';
import { Glossary } from '../dist/index.js';
import { BETTER_SAIL, BOOM, byTerm, changing, FORMATS, without, workspace } from './support/edits.ts';
import { BOATS, defined, glossaryOf, parts, stated } from './support/glossary.ts';

const SAIL = BOATS[0].definition.text;
const PARTS = parts(452);

for (const format of Object.keys(FORMATS)) {
  test(`${format}: a rerun without edits changes nothing`, async (t) => {
    const file = await workspace(t, format, [...BOATS, stated('offset', '-1 times the "drift"; see | above')]);
    const before = readFileSync(file.path, 'utf8');
    await file.rerun();
    t.is(readFileSync(file.path, 'utf8'), before);
  });

  test(`${format}: every kind of edit survives reruns, while the rest follows the corpus`, async (t) => {
    const file = await workspace(t, format);
    file.edit(without('jib'));
    file.edit(changing('keel', { definition: 'the spine of a hull', owner: 'deck team' }));
    file.edit(changing('竜骨', { status: 'Rejected' }));
    file.edit(changing('personal flotation device', { term: 'life jacket' }));
    file.edit((rows) => [...rows, { term: 'tiller', definition: 'a lever on the rudder' }].reverse());
    for (let run = 0; run < 3; run++) {
      const entries = await file.rerun([...BOATS, BETTER_SAIL, BOOM]);
      t.deepEqual(Object.keys(entries).sort(), ['boom', 'keel', 'life jacket', 'sail', 'tiller']);
      t.like(entries.keel, { definition: 'the spine of a hull', broader: 'beam', extra: { owner: 'deck team' } });
      t.is(entries.sail.definition, BETTER_SAIL.definition.text);
      t.deepEqual(entries['life jacket'].variants, ['PFD']);
      t.is(entries.tiller.definition, 'a lever on the rudder');
      t.false(Object.values(entries).some(({ related }) => related.includes('jib') || related.includes('竜骨')));
    }
    t.is(file.rows().find(({ term }) => term === '竜骨').status, 'Rejected');
  });

  test(`${format}: edits and deletions outlast a run in which the corpus lacks their terms`, async (t) => {
    const file = await workspace(t, format);
    file.edit(without('jib'));
    file.edit(changing('sail', { broader: 'rig' }));
    t.deepEqual(Object.keys(await file.rerun([BOOM])), ['boom', 'sail']);
    const entries = await file.rerun([...BOATS, BETTER_SAIL]);
    t.like(entries.sail, { broader: 'rig', definition: BETTER_SAIL.definition.text });
    t.deepEqual([entries.jib, entries.keel.term], [undefined, 'keel']);
  });

  test(`${format}: a change of spaces alone is an edit`, async (t) => {
    const file = await workspace(t, format, [...BOATS, stated('data base', 'a store of sea charts')]);
    file.edit(changing('data base', { term: 'database', definition: 'a store of seacharts' }));
    await file.rerun();
    const entries = await file.rerun();
    t.deepEqual([entries['data base'], entries.database.definition], [undefined, 'a store of seacharts']);
  });

  for (const [name, keep] of Object.entries({
    'the best ten': (rows) => rows.slice(0, 10),
    'ten from the middle': (rows) => rows.slice(200, 210),
    one: (rows) => rows.slice(0, 1),
  })) {
    test(`${format}: with ${name} of 452 rows kept, none returns and a new entry still comes`, async (t) => {
      const file = await workspace(t, format, PARTS);
      file.edit(keep);
      const kept = file.rows().map(({ term }) => term);
      for (let run = 0; run < 2; run++) {
        t.deepEqual(Object.keys(await file.rerun([...PARTS, BOOM])).sort(), [...kept, 'boom'].sort());
      }
    });
  }

  test(`${format}: an approved text stays, and the corpus's new one is proposed until it is taken`, async (t) => {
    const file = await workspace(t, format);
    const now = [...BOATS.slice(1), { ...BETTER_SAIL, source: 'new.txt:4' }];
    file.edit(changing('sail', { status: 'Approved' }));
    for (const change of ['changed', '']) {
      t.like((await file.rerun(now)).sail, { definition: SAIL, broader: '', source: 'boats.txt:1' });
      t.deepEqual([file.row('sail').proposal, file.row('sail').change ?? ''], [BETTER_SAIL.definition.text, change]);
    }
    file.edit(changing('sail', { definition: BETTER_SAIL.definition.text }));
    t.like((await file.rerun(now)).sail, { definition: BETTER_SAIL.definition.text, source: 'new.txt:4' });
    t.falsy(file.row('sail').proposal);
  });

  test(`${format}: a proposal that was cleared stays away until the corpus has another`, async (t) => {
    const file = await workspace(t, format);
    file.edit(changing('sail', { definition: 'canvas' }));
    await file.rerun();
    t.falsy(file.row('sail').proposal);
    await file.rerun([BETTER_SAIL]);
    file.edit(changing('sail', { proposal: '' }));
    await file.rerun([BETTER_SAIL]);
    t.falsy(file.row('sail').proposal);
    await file.rerun();
    t.like(file.row('sail'), { definition: 'canvas', proposal: SAIL });
  });

  test(`${format}: a rerun counts what it did, and marks the rows`, async (t) => {
    const file = await workspace(t, format);
    file.edit(changing('竜骨', { note: 'ask the yard' }));
    await file.rerun([BETTER_SAIL, BOOM, ...BOATS.slice(2, 5)]);
    t.like(file.summary, { new: 1, changed: 1, gone: 1, kept: 3 });
    const marks = file.rows().flatMap(({ term, change }) => (change ? [`${term} ${change}`] : []));
    t.deepEqual(marks.sort(), ['boom new', 'sail changed', '竜骨 unsourced']);
  });

  test(`${format}: columns of one's own stay, even under our names`, async (t) => {
    const file = await workspace(t, format);
    const own = (at) => ({ Score: `${at}`, Evidence: at ? '' : 'weak', rank: `${(at + 1) ** 2}`, Change: 'x' });
    file.edit((rows) => rows.map((row, at) => ({ Score: '', ...row, ...own(at) })));
    file.edit(changing('jib', { score: 'high', evidence: 'See the rigging plan.' }));
    const before = file.rows().map(({ term }) => term);
    await file.rerun([...BOATS, BOOM]);
    await file.rerun([...BOATS, BOOM]);
    for (const [at, term] of before.entries()) t.like(file.row(term), own(at));
    t.is(file.row('jib').score, 'high');
    t.regex(JSON.stringify(file.row('jib').evidence), /See the rigging plan/);
    t.deepEqual([Number(file.row('boom').score), file.row('boom').rank], [0.9, '']);
  });

  test(`${format}: a file of one's own keeps its Score and Evidence`, async (t) => {
    const file = await workspace(t, format);
    const own = { Score: '1', Evidence: 'strong', frequency: 'daily' };
    file.edit(() => [{ Term: 'keel', Definition: 'the spine', ...own }]);
    await file.rerun();
    await file.rerun();
    t.like(file.row('keel'), { definition: 'the spine', broader: 'beam', ...own });
  });

  test(`${format}: the file may be renamed`, async (t) => {
    const file = await workspace(t, format);
    file.edit(without('jib'));
    renameSync(file.path, `${file.path}.bak`);
    t.false('jib' in byTerm(await glossaryOf(BOATS, { edits: `${file.path}.bak` })));
  });
}

test('what top cuts off is not taken for deleted, and an edited row is never cut off', async (t) => {
  const file = await workspace(t, 'csv');
  const terms = file.rows().map(({ term }) => term);
  file.edit(changing(terms[4], { status: 'approved' }));
  t.deepEqual(Object.keys(await file.rerun(BOATS, { top: 1 })), [terms[0], terms[4]]);
  t.deepEqual(Object.keys(await file.rerun()), terms);
});

test('typing a deleted term into a new row brings its entry back', async (t) => {
  const file = await workspace(t, 'csv');
  file.edit(without('jib'));
  await file.rerun();
  file.edit((rows) => [...rows, { term: 'jib' }]);
  await file.rerun();
  t.is((await file.rerun()).jib.definition, BOATS[1].definition.text);
});

test('a copied row becomes an entry of its own', async (t) => {
  const file = await workspace(t, 'csv');
  file.edit((rows) => [{ ...rows.find(({ term }) => term === 'jib'), term: 'genoa' }, ...rows]);
  await file.rerun();
  const { jib, genoa } = await file.rerun();
  t.deepEqual([jib.definition, genoa.definition], [BOATS[1].definition.text, BOATS[1].definition.text]);
});

test('with every row deleted, none returns', async (t) => {
  const file = await workspace(t, 'csv', PARTS);
  writeFileSync(file.path, readFileSync(file.path, 'utf8').split('\n')[0]);
  t.deepEqual(await file.rerun(), {});
  t.deepEqual(Object.keys(await file.rerun([...PARTS, BOOM])), ['boom']);
});

test('where the record of deletions is lost with the rows, none returns, and the run says so', async (t) => {
  const file = await workspace(t, 'jsonl', PARTS);
  file.edit((rows) => rows.slice(7, 8));
  await (await Glossary.open(file.path)).save(file.path);
  t.is(Object.keys(await file.rerun([...PARTS, BOOM])).length, 1);
  t.true(file.summary.withheld.includes('boom'));
  t.is(Object.keys(await file.rerun([...PARTS, BETTER_SAIL])).length, 2);
  t.deepEqual(file.summary.withheld, []);
});

test('a header that a spreadsheet cut to 255 characters loses nothing', async (t) => {
  const file = await workspace(t, 'csv', PARTS);
  file.edit((rows) => rows.slice(0, 50));
  writeFileSync(file.path, readFileSync(file.path, 'utf8').replace(/(lxroster.{247}).*/, '$1'));
  t.is(Object.keys(await file.rerun([...PARTS, BOOM])).length, 51);
  t.is(Object.keys(file.rows()[0]).filter((name) => name.startsWith('lxroster')).length, 1);
});

test('a deletion holds when the corpus respells the term', async (t) => {
  const named = (...terms) => terms.map((term) => stated(term, 'a fitting on a boat'));
  const file = await workspace(t, 'csv', [BOOM, ...named('shrouds', 'dead eye', 'Cleat', 'stay')]);
  file.edit((rows) => rows.filter(({ term }) => term === 'boom'));
  t.deepEqual(Object.keys(await file.rerun([BOOM, ...named('shroud', 'dead-eye', 'cleat', 'stays')])), ['boom']);
});

test('a sort that leaves the tracking column behind makes no edit', async (t) => {
  const file = await workspace(t, 'csv');
  file.edit((rows) => rows.toReversed().map((row, at) => ({ ...row, tracking: rows[at].tracking })));
  t.is((await file.rerun([...BOATS, BETTER_SAIL])).sail.definition, BETTER_SAIL.definition.text);
  t.like(file.summary, { new: 0, changed: 1, gone: 0 });
});

test('a row whose visible cells were cleared is deleted', async (t) => {
  const file = await workspace(t, 'csv');
  file.edit((rows) => rows.map((row) => (row.term === 'jib' ? { tracking: row.tracking } : row)));
  t.false('jib' in (await file.rerun()));
});

test('choosing another sense brings its source and sentence along', async (t) => {
  const file = await workspace(t, 'csv');
  file.edit(changing('keel', { definition: BOATS[3].definition.text }));
  const { keel } = await file.rerun();
  t.deepEqual([keel.source, keel.evidence[0].text, keel.senses], ['coal.txt:7', BOATS[3].sentence, []]);
});

test('the edits in two copies add up, and the later wins a cell', async (t) => {
  const [ours, theirs] = [await workspace(t, 'csv'), await workspace(t, 'jsonl')];
  ours.edit((rows) => changing('keel', { definition: 'the spine', broader: 'timber' })(without('jib')(rows)));
  theirs.edit((rows) => changing('keel', { broader: 'member', note: 'checked' })(without('sail')(rows)));
  const entries = byTerm(await glossaryOf(BOATS, { edits: [ours.path, theirs.path] }));
  t.like(entries.keel, { definition: 'the spine', broader: 'member', extra: { note: 'checked' } });
  t.deepEqual([entries.jib, entries.sail], [undefined, undefined]);
});

test('no cell is too long for a spreadsheet, and a very long note stays', async (t) => {
  const file = await workspace(t, 'csv');
  const note = Array.from({ length: 30_000 }, (_, at) => String.fromCharCode(0x4e00 + ((at * at) % 20_011))).join('');
  file.edit(changing('keel', { note }));
  await file.rerun();
  t.like((await file.rerun()).keel, { definition: BOATS[2].definition.text, extra: { note } });
  t.true(file.row('keel').tracking.length < 32_767);
});

const STATUSES = {
  rejected: [
    'Rejected: too vague',
    'skip',
    '✗',
    '✘ duplicate',
    'NO',
    'x',
    'no - see keel',
    'Rejected by legal',
    '却下',
  ],
  approved: ['approved', 'OK', '✓', 'Approved 3 May', 'yes, but shorten', '承認済み'],
  deprecated: ['Do not use', "don't use: say bow", 'deprecated since 2.0', 'FORBIDDEN', '使用禁止', '非推奨', '禁用'],
  open: ['', 'todo', 'Needs review'],
  unknown: ['no idea', 'not rejected', 'x-ray', 'notes', 'skipper to decide', 'approved?', '?', 'not deprecated'],
};

test('a status is read by its meaning, and each unknown one is listed once', async (t) => {
  const statuses = [...Object.values(STATUSES).flat(), 'No Idea'];
  const file = await workspace(t, 'csv', parts(statuses.length));
  file.edit((rows) => rows.map((row, at) => ({ ...row, status: statuses[at] })));
  const { rows, entries, summary } = await Glossary.open(file.path);
  for (const [verdict, texts] of Object.entries(STATUSES)) {
    for (const text of texts) t.is(rows[statuses.indexOf(text)].verdict, verdict, text);
  }
  t.is(entries.length, statuses.length - STATUSES.rejected.length);
  t.deepEqual(
    summary.unknownStatuses.map((status) => status.toLowerCase()),
    STATUSES.unknown,
  );
});

const { write } = FORMATS.csv;
const RESAVES = {
  'semicolons and CRLF': (rows) => write(rows, { delimiter: ';', record_delimiter: 'windows', bom: true }),
  'UTF-16 with tabs': (rows) => Buffer.from(`\ufeff${write(rows, { delimiter: '\t' })}`, 'utf16le'),
  'a title, empty rows and capitals': (rows) =>
    `Our terms,,\n\n${write(rows).replace('term,definition', 'Term,Definition')},,,\n`,
  'every name in capitals': (rows) => write(rows).replace(/.*/, (header) => header.toUpperCase()),
  'a column removed': (rows) => write(rows.map(({ source, ...row }) => row)),
  'no guarding apostrophes': (rows) => write(rows, { quoted: true }).replaceAll(`"'`, '"'),
};

for (const [name, save] of Object.entries(RESAVES)) {
  test(`a file saved with ${name} keeps its edits and gains none`, async (t) => {
    const file = await workspace(t, 'csv', [...BOATS, stated('offset', '-1 times the drift')]);
    file.edit((rows) => changing('keel', { definition: 'the spine;\nof a hull' })(without('jib')(rows)), save);
    const entries = await file.rerun([...BOATS, BETTER_SAIL]);
    t.like(entries.sail, { source: 'boats.txt:1', extra: undefined });
    t.deepEqual(Object.keys(entries).sort(), ['keel', 'personal flotation device', 'sail', '竜骨']);
    t.deepEqual(
      [entries.keel.definition, entries.sail.definition],
      ['the spine;\nof a hull', BETTER_SAIL.definition.text],
    );
  });
}

const FOULING = defined('[Fouling] is {a <film> of weed, 50 μm thick — the “beard” of a café’s punt, or Māori waka}.');

/** Windows-1252 as Excel writes it: `?` for a character that it lacks, unless it has one that looks alike. */
function plainCsv(rows) {
  const bytes = { '—': '\x97', '“': '\x93', '”': '\x94', '’': '\x92', é: '\xe9', ā: 'a' };
  return Buffer.from(
    write(rows).replace(/[^\0-\x7f]/g, (character) => bytes[character] ?? '?'),
    'latin1',
  );
}

test("what Excel's plain CSV loses is restored, and goes on following the corpus", async (t) => {
  const file = await workspace(t, 'csv', [...BOATS, FOULING]);
  file.edit(changing('keel', { definition: 'a beam, ≥ 2 m long', 日本語: 'キール', 中国語: '龙骨' }));
  await file.rerun();
  const before = file.rows();
  file.edit((rows) => changing('jib', { broader: 'headsail?' })(rows), plainCsv);
  t.is((await Glossary.open(file.path)).entries.find(({ language }) => language === 'ja').term, '竜骨');
  const entries = await file.rerun();
  t.deepEqual(
    file.rows().map(({ term, definition, evidence }) => [term, definition, evidence]),
    before.map(({ term, definition, evidence }) => [term, definition, evidence]),
  );
  t.is(entries.jib.broader, 'headsail?');
  t.deepEqual(entries.keel.extra, { 日本語: 'キール', 中国語: '龙骨' });
  t.true(file.summary.restored > 0);
  t.is((await file.rerun([stated('fouling', 'weed on a hull')])).fouling.definition, 'weed on a hull');
});

test('an edit in a cell that also lost characters stops the run', async (t) => {
  const file = await workspace(t, 'csv', [FOULING]);
  file.edit((rows) => rows.map((row) => ({ ...row, definition: row.definition.replace('50', '80') })), plainCsv);
  await t.throwsAsync(file.rerun(), { message: /terms\.csv:2: "definition" .*lost characters.*CSV UTF-8/ });
});

const RETYPED = [
  ['1e3', '1.00E+03'],
  ['1e3', '1,00E+03'],
  ['007', '7'],
  ['3.10', '3.1'],
  ['12345678901234567', '1.23457E+16'],
  ['SEPT2', '2-Sep'],
  ['MARCH1', '01/03/2027'],
  ['1/2', '2-Jan'],
  ['2027-03-04', '3/4/2027'],
  ['true', 'TRUE'],
  ['-force', '#NAME?'],
  ['5 μm', '5 Î¼m'],
];
const EDITED = [
  ['1e3', '1e4'],
  ['3.10', '3.11'],
  ['2027-03-04', '2027-04-03'],
  ['3/4/2027', '3/5/2027'],
  ['café', 'cafe'],
  ['a – b', 'why?'],
  ['True', 'true'],
];

test('what a spreadsheet retypes is restored, and what a person changes is not', async (t) => {
  const pairs = [...RETYPED, ...EDITED];
  const file = await workspace(t, 'csv', parts(pairs.length));
  for (const side of [0, 1]) {
    file.edit((rows) => rows.map((row, at) => ({ ...row, broader: pairs[at][side], score: '95%' })));
    await file.rerun();
  }
  t.deepEqual(
    file.rows().map(({ broader }) => broader.replace(/^'/, '')),
    [...RETYPED.map(([written]) => written), ...EDITED.map(([, edited]) => edited)],
  );
  t.like(file.summary, { restored: RETYPED.length });
  t.is(file.rows()[0].score, '0.95');
});
