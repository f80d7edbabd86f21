import { table } from './table.js';

/** Named figures as a table or as one line of JSON. */
export function formatScores(scores: object, format: string): string {
  const entries = Object.entries(scores).map(([name, value]): [string, number] => [name, Number(value.toFixed(4))]);
  if (format === 'jsonl') return `${JSON.stringify(Object.fromEntries(entries))}\n`;
  return table([entries.map(([name]) => name), entries.map(([, value]) => value.toFixed(3))]);
}
