/** What both kinds of review have around their lists: the header, the alerts, the keys and the dialogs. */
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { About } from '../protocol.js';
import type { Command } from './command.js';
import { Picker } from './dialog.js';
import { Help, Keys } from './keys.js';
import { store } from './store.js';

type Opened = (close: () => void) => VNode;

export interface Dialogs {
  readonly shown?: VNode;
  open(dialog: Opened): void;
}

export function useDialogs(): Dialogs {
  const [opened, setOpened] = useState<{ dialog: Opened; key: number }>();
  const close = (): void => setOpened((now) => (now === opened ? undefined : now));
  return {
    shown: opened && <div key={opened.key}>{opened.dialog(close)}</div>,
    open: (dialog) => setOpened({ dialog, key: performance.now() }),
  };
}

function download(name: string): void {
  Object.assign(document.createElement('a'), { href: `download/${name}`, download: '' }).click();
}

const steps = (count: number): string => (count === 1 ? '1 step' : `${count} steps`);

function Alerts({ about }: { about: About }): VNode {
  const [isRead, setIsRead] = useState(false);
  const { state, isGone, unsaved, refusal } = store;
  const fileProblem = state.phase === 'ready' && state.fileProblem;
  const lost =
    unsaved.length > 0 ? `The last ${steps(unsaved.length)} may not be saved.` : 'All that you did is saved.';
  return (
    <div role="alert" class="alerts">
      {isGone && (
        <p>
          <b>The server has stopped.</b> {lost} Run the same command again, and open the address that it prints.
        </p>
      )}
      {fileProblem && (
        <p>
          <b>Nothing can be saved until the file is mended.</b> {fileProblem}.
        </p>
      )}
      {refusal && (
        <p>
          {refusal}{' '}
          <button type="button" onClick={() => store.dismiss()}>
            Dismiss
          </button>
        </p>
      )}
      {about.problems.length > 0 && !isRead && (
        <p class="mild">
          {about.problems.join('. ')}.{' '}
          <button type="button" onClick={() => setIsRead(true)}>
            Dismiss
          </button>
        </p>
      )}
    </div>
  );
}

function savingStatus(): [tone: string, text: string] {
  const { state, isGone, unsaved } = store;
  if (isGone) return ['gone', 'Disconnected'];
  if (state.phase === 'ready' && state.fileProblem) return ['gone', 'Cannot save'];
  return unsaved.length > 0 ? ['busy', 'Saving…'] : ['done', 'Saved'];
}

interface Props {
  readonly about: About;
  readonly commands: readonly Command[];
  readonly dialogs: Dialogs;
  readonly header: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Frame({ about, commands: own, dialogs, header, children }: Props): VNode {
  const { history, isGone, news } = store;
  const choices = about.downloads.map(({ name, title, file }) => ({
    text: title,
    hint: file,
    choose: () => download(name),
  }));
  const commands: Command[] = [
    ...own,
    {
      keys: ['u', 'Ctrl+z'],
      title: 'Undo the last step',
      button: 'Undo',
      isOff: isGone || history.length === 0,
      run: () => store.undo(),
    },
    {
      keys: ['d'],
      title: 'Download in any format',
      button: 'Download',
      isOff: isGone,
      run: () => dialogs.open((close) => <Picker title="Download" label="Format" choices={choices} onClose={close} />),
    },
    {
      keys: ['?'],
      title: 'Show all keys',
      button: 'Keys',
      run: () => dialogs.open((close) => <Help commands={commands} onClose={close} />),
    },
  ];
  const [tone, saving] = savingStatus();
  return (
    <>
      <header>
        <h1>{about.file}</h1>
        {header}
        <p class="news" role="status">
          {news}
        </p>
        <p class={`saving ${tone}`}>{saving}</p>
      </header>
      <Alerts about={about} />
      <main>{children}</main>
      <Keys commands={commands} />
      {dialogs.shown}
    </>
  );
}
