/** A list of any length. Only the rows in view are in the document. */
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Standing } from '../standing.js';
import type { Cursor } from './cursor.js';

/** Rows grow with the reader's font. */
const ROW_HEIGHT = Math.round(2.25 * Number.parseFloat(getComputedStyle(document.documentElement).fontSize));
/** Rows that are drawn beyond each edge, and that are kept in view past the cursor. */
const SPARE = 10;
const AHEAD = 2;
const SIGNS: Readonly<Record<Standing, string>> = {
  open: '',
  approved: '✓',
  deprecated: '⊘',
  rejected: '✕',
  skipped: '–',
};

export const focusList = (): void => document.querySelector<HTMLElement>('.list')?.focus({ preventScroll: true });

export function Sign({ standing, word = standing }: { standing: Standing; word?: string }): VNode {
  return (
    <span class={`sign ${standing}`}>
      <span aria-hidden="true">{SIGNS[standing]}</span>
      {standing !== 'open' && <span class="unseen">{word}</span>}
    </span>
  );
}

interface Props<T> {
  readonly label: string;
  readonly items: readonly T[];
  readonly cursor: Cursor<T>;
  readonly draw: (item: T) => ComponentChildren;
  /** Stands in for an empty list. */
  readonly children: ComponentChildren;
}

export function List<T extends { readonly id: string }>({ label, items, cursor, draw, children }: Props<T>): VNode {
  const element = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const [height, setHeight] = useState(0);
  const { at, from, to } = cursor;
  useLayoutEffect(() => {
    focusList();
    const observer = new ResizeObserver(([{ target }]) => setHeight(target.clientHeight));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const list = element.current;
    if (!list) return;
    const [least, most] = [(at + 1 + AHEAD) * ROW_HEIGHT - list.clientHeight, at * ROW_HEIGHT];
    list.scrollTop = Math.min(most, Math.max(least, list.scrollTop));
    setTop(list.scrollTop);
  }, [at, label, height]);
  const first = Math.max(0, Math.floor(top / ROW_HEIGHT) - SPARE);
  const inView = Array.from({ length: Math.ceil(height / ROW_HEIGHT) + 2 * SPARE }, (_, row) => first + row);
  // A screen reader needs the current row even when it is out of sight.
  const drawn = [...new Set([...inView, at])].filter((index) => index < items.length);
  return (
    <div class="rows">
      <div
        ref={element}
        class="list"
        role="listbox"
        tabIndex={0}
        aria-label={label}
        aria-multiselectable="true"
        aria-activedescendant={items.length > 0 ? `row-${at}` : undefined}
        onScroll={({ currentTarget }) => setTop(currentTarget.scrollTop)}
      >
        <div role="none" style={{ height: `${items.length * ROW_HEIGHT}px` }}>
          {drawn.map((index) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus and the keys
            <div
              key={items[index].id}
              id={`row-${index}`}
              class={index === at ? 'row current' : 'row'}
              style={{ top: `${index * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` }}
              role="option"
              aria-selected={index >= from && index <= to}
              aria-posinset={index + 1}
              aria-setsize={items.length}
              onClick={({ shiftKey }) => cursor.move(index, shiftKey)}
            >
              {draw(items[index])}
            </div>
          ))}
        </div>
      </div>
      {items.length === 0 && <div class="empty">{children}</div>}
    </div>
  );
}

interface TabsProps<Name extends string> {
  readonly tabs: readonly { readonly name: Name; readonly count?: number }[];
  readonly current: Name;
  readonly onChoose: (name: Name) => void;
}

export function Tabs<Name extends string>({ tabs, current, onChoose }: TabsProps<Name>): VNode {
  return (
    <nav class="tabs" aria-label="Views">
      {tabs.map(({ name, count }, at) => (
        <button
          key={name}
          type="button"
          class="tab"
          aria-pressed={name === current}
          aria-keyshortcuts={String(at + 1)}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onChoose(name)}
        >
          <span aria-hidden="true">
            <kbd>{at + 1}</kbd>
          </span>{' '}
          {name} <small>{count?.toLocaleString('en')}</small>
        </button>
      ))}
    </nav>
  );
}
