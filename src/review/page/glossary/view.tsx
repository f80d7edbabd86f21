/** The page for reviewing a glossary. */
import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import type { About, Row } from '../../protocol.js';
import { namesOf, standingOf } from '../../standing.js';
import type { Command } from '../command.js';
import { useCursor, useStaying } from '../cursor.js';
import { isComposing } from '../dialog.js';
import { plain } from '../edits.js';
import { Frame, useDialogs } from '../frame.js';
import { focusList, List, Sign, Tabs } from '../list.js';
import { Pane } from '../pane.js';
import { store } from '../store.js';
import { Actions } from './actions.js';
import { Detail } from './detail.js';
import { FILTERS, type Filter, needsDefinition } from './filters.js';

const NAMES = Object.keys(FILTERS) as Filter[];

function Line({ row, language }: { row: Row; language: string }): VNode {
  const standing = standingOf(row);
  return (
    <>
      <Sign standing={standing} />
      <span class={`term ${standing}`} lang={row.language ?? language}>
        {row.term}
      </span>
      {row.language && row.language !== language && <span class="badge">{row.language}</span>}
      <span class="gloss" lang={row.language ?? language}>
        {needsDefinition(row) ? <i lang="en">needs a definition</i> : row.definition}
      </span>
      {row.change && <span class="badge">{row.change}</span>}
    </>
  );
}

export function Glossary({ about }: { about: About }): VNode {
  const [{ rows }, { language }] = [store, about];
  const [filter, setFilter] = useState<Filter>('All');
  const [text, setText] = useState('');
  const [dialogs, finder] = [useDialogs(), useRef<HTMLInputElement>(null)];
  const sought = plain(text);
  const place = `${filter} ${sought}`;
  const isSought = (row: Row): boolean =>
    !sought || plain([...namesOf(row), row.definition].join('\n')).includes(sought);
  const items = useStaying(rows, place, (row) => FILTERS[filter](row) && isSought(row));
  const cursor = useCursor(items, place);
  const tabs = useMemo(() => NAMES.map((name) => ({ name, count: rows.filter(FILTERS[name]).length })), [rows]);

  const go = (to: Filter, typed: string, id?: string): void => {
    setFilter(to);
    setText(typed);
    cursor.seek(id, `${to} ${plain(typed)}`);
  };
  const actions = new Actions({
    cursor,
    dialogs,
    reveal: (id) => go('All', '', id),
    back: () => go(filter, text, items[cursor.from]?.id),
  });
  const { current } = cursor;
  const isOff = !current || store.isGone;
  const hasOthers = Boolean(current?.proposal || current?.senses.length);
  const commands: Command[] = [
    { keys: ['a'], title: 'Approve', button: 'Approve', isOff, run: () => actions.decide('Approved', 'approved') },
    { keys: ['r', 'x'], title: 'Reject', button: 'Reject', isOff, run: () => actions.decide('Rejected', 'rejected') },
    {
      keys: ['f'],
      title: 'Forbid: publish as “do not use”',
      isOff,
      run: () => actions.decide('Forbade', 'do not use'),
    },
    { keys: ['s'], title: 'Leave undecided again', isOff, run: () => actions.decide('Reopened', '') },
    {
      keys: ['e', 'Enter'],
      title: 'Edit the text',
      button: 'Edit',
      isOff,
      run: () => current && actions.edit(current),
    },
    {
      keys: ['o'],
      title: 'Choose another definition',
      button: 'Other definition',
      isOff: isOff || !hasOthers,
      run: () => current && actions.choose(current),
    },
    { keys: ['n'], title: 'Write a note', button: 'Note', isOff, run: () => current && actions.note(current) },
    { keys: ['m'], title: 'Merge into another entry', button: 'Merge', isOff, run: () => actions.merge() },
    { keys: ['+', 'i'], title: 'Add a term', button: 'Add', isOff: store.isGone, run: () => actions.add() },
    { keys: ['/'], title: 'Find entries', run: () => finder.current?.select() },
    ...NAMES.map((name, at) => ({ keys: [String(at + 1)], title: `Show: ${name}`, run: () => setFilter(name) })),
    ...cursor.commands,
  ];
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isComposing(event) || !['Enter', 'Escape', 'ArrowDown'].includes(event.key)) return;
    event.preventDefault();
    if (event.key === 'Escape') setText('');
    focusList();
  };
  const header = (
    <input
      ref={finder}
      type="search"
      aria-label="Find entries"
      aria-keyshortcuts="/"
      placeholder="Find entries  ( / )"
      value={text}
      onInput={({ currentTarget }) => setText(currentTarget.value)}
      onKeyDown={onKeyDown}
    />
  );
  const whyEmpty = (): string => {
    if (rows.length === 0)
      return 'The sources gave no entries. Press + to add a term, or run the command again with --broad.';
    return sought ? `No entry here has “${text.trim()}”.` : 'No entry is of this kind.';
  };
  return (
    <Frame about={about} commands={commands} dialogs={dialogs} header={header}>
      <section class="side" aria-label="Entries">
        <Tabs tabs={tabs} current={filter} onChoose={setFilter} />
        <List
          label={`Entries: ${filter}`}
          items={items}
          cursor={cursor}
          draw={(row) => <Line row={row} language={language} />}
        >
          {whyEmpty()}
        </List>
      </section>
      <Pane label="Entry" subject={current?.id}>
        {current && (
          <Detail
            row={current}
            language={current.language ?? language}
            onPrefer={(at) => actions.prefer(current, at)}
          />
        )}
      </Pane>
    </Frame>
  );
}
