/** Modal dialogs: a frame, a form and a picker. */
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { focusList } from './list.js';
import { store } from './store.js';

/** Whether a key belongs to an input method. Safari ends the composition first, and tells only by the key's code. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly children?: ComponentChildren;
}

/** It covers the page's alerts, so it says itself why a step was refused. */
export function Dialog({ title, onClose, children }: DialogProps): VNode {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => {
      dialog?.close();
      focusList();
    };
  }, []);
  return (
    <dialog ref={element} aria-labelledby="dialog-title" onCancel={onClose}>
      <h2 id="dialog-title">{title}</h2>
      {store.refusal && (
        <p class="refusal" role="alert">
          {store.refusal}
        </p>
      )}
      {children}
      <button type="button" class="close" onClick={onClose}>
        Close <kbd>Esc</kbd>
      </button>
    </dialog>
  );
}

export interface Field<Name extends string> {
  readonly name: Name;
  readonly label: string;
  readonly value: string;
  readonly isLong?: boolean;
  readonly isRequired?: boolean;
}

interface FormProps<Name extends string> extends DialogProps {
  readonly fields: readonly Field<Name>[];
  readonly action?: string;
  /** Gets the trimmed values. The form stays open, with what was typed, if this gives false. */
  readonly onSubmit: (values: Record<Name, string>) => boolean;
}

export function Form<Name extends string>({
  fields,
  action = 'Save',
  onSubmit,
  children,
  ...frame
}: FormProps<Name>): VNode {
  const submit = (form: HTMLFormElement): void => {
    const values = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()]));
    if (onSubmit(values as Record<Name, string>)) frame.onClose();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    (event.target as HTMLTextAreaElement).form?.requestSubmit();
  };
  return (
    <Dialog {...frame}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit(event.currentTarget);
        }}
      >
        {fields.map(({ name, label, value, isLong, isRequired }) => (
          <div key={name}>
            <label for={`field-${name}`}>{label}</label>
            {isLong ? (
              <textarea
                id={`field-${name}`}
                name={name}
                defaultValue={value}
                rows={4}
                autofocus
                onKeyDown={onKeyDown}
              />
            ) : (
              <input
                id={`field-${name}`}
                name={name}
                defaultValue={value}
                required={isRequired}
                pattern={isRequired ? '.*\\S.*' : undefined}
                maxLength={isRequired ? 1000 : undefined}
                autocomplete="off"
              />
            )}
          </div>
        ))}
        {children}
        <button type="submit" class="primary">
          {action} <kbd>Enter</kbd>
        </button>
      </form>
    </Dialog>
  );
}

export interface Choice {
  readonly text: string;
  readonly hint?: string;
  readonly choose: () => void;
}

interface PickerProps extends DialogProps {
  readonly label: string;
  readonly choices: readonly Choice[];
  /** With it the caller finds the choices for what is typed. Without it they are filtered here. */
  readonly onType?: (text: string) => void;
  /** The choices are for an earlier text, so Enter waits for the new ones. */
  readonly isStale?: boolean;
  readonly empty?: string;
}

const MAX_CHOICES = 50;

export function Picker({ label, choices, onType, isStale, empty = 'Nothing matches.', ...frame }: PickerProps): VNode {
  const [{ text, at, isEntered }, setState] = useState({ text: '', at: 0, isEntered: false });
  const fits = (choice: Choice): boolean => choice.text.toLowerCase().includes(text.trim().toLowerCase());
  const shown = (onType ? choices : choices.filter(fits)).slice(0, MAX_CHOICES);
  const choose = (choice: Choice): void => {
    frame.onClose();
    choice.choose();
  };
  useLayoutEffect(() => {
    if (isEntered && !isStale && shown[at]) choose(shown[at]);
    else document.getElementById(`choice-${at}`)?.scrollIntoView({ block: 'nearest' });
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || isComposing(event)) return;
    event.preventDefault();
    setState({ text, at: Math.max(0, Math.min(shown.length - 1, at + step)), isEntered: step === 0 });
  };
  return (
    <Dialog {...frame}>
      <label for="picker">{label}</label>
      <input
        id="picker"
        role="combobox"
        aria-expanded="true"
        aria-controls="choices"
        aria-activedescendant={shown[at] && `choice-${at}`}
        autocomplete="off"
        maxLength={1000}
        onKeyDown={onKeyDown}
        onInput={({ currentTarget: { value } }) => {
          setState({ text: value, at: 0, isEntered: false });
          onType?.(value);
        }}
      />
      <div id="choices" role="listbox" aria-label={frame.title} aria-busy={isStale}>
        {shown.map((choice, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the combobox above takes the keys
          <div
            key={index}
            id={`choice-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === at}
            onClick={() => choose(choice)}
          >
            <span>{choice.text}</span> <small>{choice.hint}</small>
          </div>
        ))}
      </div>
      {shown.length === 0 && <p class="quiet">{empty}</p>}
    </Dialog>
  );
}
