/** One entry, with the paragraphs that it comes from. */
import type { VNode } from 'preact';
import type { Row } from '../../protocol.js';
import { standingOf } from '../../standing.js';
import { useCall } from '../api.js';
import { Passages, Waiting } from '../passages.js';
import { store } from '../store.js';
import { needsDefinition } from './filters.js';

interface Props {
  readonly row: Row;
  readonly language: string;
  /** Gets a sense's index, or nothing for the proposal. */
  readonly onPrefer: (at?: number) => void;
}

export function Detail({ row, language, onPrefer }: Props): VNode {
  const { term, definition, variants, senses, status, change, proposal, note, translations = [] } = row;
  const reply = useCall('context', { id: row.id }, store.revision);
  const context = reply.isCurrent ? reply.value : undefined;
  const sentence = definition ? undefined : row.context;
  const paragraph = (at: number): VNode => (
    <Passages passages={[context?.paragraphs[at] ?? []].flat()} language={language} />
  );
  const offer = (text: string, at?: number): VNode => (
    <p class="offer">
      <span lang={language}>{text}</span>
      <button type="button" disabled={store.isGone} onClick={() => onPrefer(at)}>
        Use this
      </button>
    </p>
  );
  return (
    <>
      <h2 lang={language}>{term}</h2>
      <p class="facts">
        {status && <span class={`badge ${standingOf(row)}`}>{status}</span>}
        {change && <span class="badge">{change === 'unsourced' ? 'no longer in the sources' : change}</span>}
        {variants.length > 0 && <span lang={language}>also {variants.join('; ')}</span>}
        {translations.map(([code, terms]) => (
          <span key={code}>
            {code}: <span lang={code}>{terms.join('; ')}</span>
          </span>
        ))}
      </p>
      {definition ? (
        <p class="definition" lang={language}>
          {definition}
        </p>
      ) : (
        <p class="definition quiet">
          {needsDefinition(row) ? 'Needs a definition.' : 'No definition.'} Press <kbd>e</kbd> to write one.
        </p>
      )}
      {note && <p class="note">{note}</p>}
      {proposal && proposal !== definition && (
        <>
          <h3>The sources now say</h3>
          {offer(proposal)}
        </>
      )}
      {sentence && (
        <>
          <h3>Context, which is published until it has a definition</h3>
          <Passages passages={[{ text: sentence, source: row.source, marks: [] }]} language={language} />
        </>
      )}
      <h3>In the text</h3>
      {paragraph(0)}
      {context ? <Passages passages={context.mentions} language={language} /> : <Waiting reply={reply} />}
      {context && !context.paragraphs[0] && context.mentions.length === 0 && !sentence && (
        <p class="quiet">The corpus does not mention it.</p>
      )}
      {senses.length > 0 && <h3>Other definitions</h3>}
      {senses.map((sense, at) => (
        <div key={sense.definition}>
          {offer(sense.definition, at)}
          {paragraph(at + 1)}
        </div>
      ))}
    </>
  );
}
