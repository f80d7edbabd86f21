/** The words that lexmine adds to a glossary for its readers. */
import { primaryLanguage } from '../text/language-tags.js';

const ENGLISH = {
  /** The language of these labels. */
  language: 'en',
  title: 'Glossary',
  /** Between a label and its text, and between the items of a list. */
  colon: ': ',
  comma: ', ',
  needsDefinition: 'Needs a definition',
  deprecated: 'Do not use',
  context: 'In context',
  note: 'Note',
  variants: 'Also written',
  sense: 'Also',
  broader: 'Broader',
  related: 'Related',
  source: 'Source',
  search: 'Search',
  order: 'Order',
  byRank: 'Importance',
  byName: 'A–Z',
  index: 'Index',
  nothing: 'No entry matches.',
  terms: (count: number): string => `${count} ${count === 1 ? 'term' : 'terms'}`,
  /** The page's script puts the number of matches in place of `%`. */
  matches: (count: number): string => `% of ${count} ${count === 1 ? 'term' : 'terms'}`,
  senses: (count: number): string => `${count} more ${count === 1 ? 'definition' : 'definitions'}`,
};

export type Labels = Readonly<typeof ENGLISH>;

const JAPANESE: Labels = {
  language: 'ja',
  title: '用語集',
  colon: '：',
  comma: '、',
  needsDefinition: '定義が必要',
  deprecated: '使用禁止',
  context: '用例',
  note: '備考',
  variants: '別表記',
  sense: '別の定義',
  broader: '上位語',
  related: '関連語',
  source: '出典',
  search: '検索',
  order: '並び順',
  byRank: '重要度順',
  byName: '五十音順',
  index: '索引',
  nothing: '該当する用語はありません。',
  terms: (count) => `${count} 語`,
  matches: (count) => `${count} 語中 % 語`,
  senses: (count) => `ほかの定義 ${count} 件`,
};

const CHINESE: Labels = {
  language: 'zh',
  title: '术语表',
  colon: '：',
  comma: '、',
  needsDefinition: '待定义',
  deprecated: '禁用',
  context: '例句',
  note: '备注',
  variants: '又称',
  sense: '其他定义',
  broader: '上位词',
  related: '相关词',
  source: '出处',
  search: '搜索',
  order: '排序',
  byRank: '按重要性',
  byName: '按拼音',
  index: '索引',
  nothing: '没有匹配的术语。',
  terms: (count) => `${count} 个术语`,
  matches: (count) => `${count} 个术语中的 % 个`,
  senses: (count) => `另有 ${count} 个定义`,
};

/** English for any language that has none of its own. */
export const labelsFor = (language: string): Labels =>
  [JAPANESE, CHINESE].find((labels) => labels.language === primaryLanguage(language)) ?? ENGLISH;
