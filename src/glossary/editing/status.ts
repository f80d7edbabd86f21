/** What the words in a `status` cell mean. */

/**
 * What a person decided about an entry. A `deprecated` one is published, marked as not to be used. `unknown` is a status
 * that lexmine cannot read; it is published, like `open`.
 */
export type Verdict = 'open' | 'approved' | 'deprecated' | 'rejected' | 'unknown';

interface Vocabulary {
  readonly verdict: Verdict;
  /** These count whatever follows them: `rejected by legal`. */
  readonly openers: string;
  /** These count alone or before punctuation, since `no idea` is no rejection. */
  readonly words: string;
  /** These count at the start, with or without a space after them. */
  readonly signs: string;
}

const VOCABULARIES: readonly Vocabulary[] = [
  {
    verdict: 'rejected',
    openers: 'reject|rejected|deleted|removed|dropped|excluded|skip|skipped|omitted|discarded|declined',
    words: 'delete|remove|drop|exclude|omit|discard|ignored?|no|n|x|false|不要|除外|否',
    signs: '[×✕✖✗✘❌❎☒🚫👎]|却下|削除|不採用|拒[绝絕]|[删刪]除',
  },
  {
    verdict: 'approved',
    openers: 'approved|accepted',
    words: 'approve|accept|ok|okay|yes|y|true|keep|done|final|reviewed|承認(?:済み?)?|採用|已?批准|通[过過]|是',
    signs: '[✓✔✅☑○◯〇⭕👍]',
  },
  {
    verdict: 'deprecated',
    openers:
      "(?:do[ _-]?not|don['’]?t|never)[ _-]use|not to be used|not recommended|deprecated(?:term-admn-sts)?|forbidden|prohibited|banned|obsolete",
    words: 'avoid|dnu|禁止',
    signs:
      '使用禁止|使用不可|非推奨|廃止|禁止使用|已?禁用|已?[弃棄]用|已?[废廢][弃棄]|不推[荐薦](?:使用)?|[请請]?勿使?用',
  },
  { verdict: 'open', openers: 'todo|draft|pending', words: 'open|new|to do|(?:in |needs )?review', signs: '保留|待定' },
];

const PATTERNS = VOCABULARIES.map(({ verdict, openers, words, signs }) => ({
  verdict,
  pattern: new RegExp(`^(?:(?:${openers})\\b(?!\\?)|(?:${words})(?:$|\\s*[:;,.!(、。–—]|\\s+-)|${signs})`, 'iu'),
}));

export function verdictOf({ status = '' }: { readonly status?: string }): Verdict {
  const text = status.normalize('NFKC').trim();
  return text === '' ? 'open' : (PATTERNS.find(({ pattern }) => pattern.test(text))?.verdict ?? 'unknown');
}

/** What a status says beyond its verdict: the words after its punctuation, or else all of it. */
export function statusReason({ status = '' }: { readonly status?: string }): string {
  const text = status.normalize('NFKC').trim();
  const isBare = PATTERNS.some(({ pattern }) => pattern.test(text) && !/[\p{L}\p{N}]/u.test(text.replace(pattern, '')));
  const [, head, reason = ''] = /^(.+?)(?:[:;,：；，、–—]|\s-)\s*(.*)$/s.exec(status) ?? [];
  return isBare ? '' : head !== undefined && statusReason({ status: head }) === '' ? reason : status;
}

/** Whether it is only put aside: left out of a list, but no counter-example. */
export const isSkipped = ({ status = '' }: { readonly status?: string }): boolean =>
  /^\s*skip(?:ped)?\b/i.test(status.normalize('NFKC'));

export const isRejected = (entry: { readonly status?: string }): boolean => verdictOf(entry) === 'rejected';
