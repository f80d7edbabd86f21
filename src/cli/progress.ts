/** One line of progress on the terminal. */
import type { Progress } from '../index.js';

const REDRAW_MS = 200;

let stage = { name: '', since: 0, doneThen: 0 };
let drawnAt = performance.now();
let visible = false;

export function showProgress({ stage: name, done, total, unit = 'steps' }: Progress): void {
  const now = performance.now();
  if (name !== stage.name || done < stage.doneThen) stage = { name, since: now, doneThen: done };
  if (now - drawnAt < REDRAW_MS) return;
  const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
  const rate = (1000 * (done - stage.doneThen)) / (now - stage.since);
  const parts = [name, total ? `${Math.floor((100 * done) / total)}%` : `${compact.format(done)} ${unit}`];
  if (rate > 0) parts.push(`${compact.format(rate)} ${unit}/s`);
  if (rate > 0 && total) parts.push(`${duration((total - done) / rate)} left`);
  process.stderr.write(`\r${parts.join('  ')}\x1b[K`);
  drawnAt = now;
  visible = true;
}

export function clearProgress(): void {
  if (visible) process.stderr.write('\r\x1b[K');
  visible = false;
}

function duration(seconds: number): string {
  return seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
}
