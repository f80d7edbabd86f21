import type { Tally } from './tally.js';

/** A spelling below this share of the commonest one's uses is a slip or another word. */
const MIN_VARIANT_SHARE = 0.02;
/** The singular heads an entry that is defined in the plural if it has this share of the plural's uses. */
const MIN_SINGULAR_SHARE = 0.25;

/**
 * A term's spellings that differ by more than case, the one to head its entry first. `defined` are those of its
 * definitions; `used` are those of running text, which say whether a capital belongs to it.
 */
export function spell(defined: readonly string[], used: Tally): string[] {
  const common = used.ranked().filter((text, _, [first]) => used.of(text) >= MIN_VARIANT_SHARE * used.of(first));
  const isDefined = (text: string): boolean => defined.some((other) => other.toLowerCase() === text.toLowerCase());
  const distinct = new Map<string, string>();
  for (const text of [...common.filter(isDefined), ...defined, ...common]) {
    if (!distinct.has(text.toLowerCase())) distinct.set(text.toLowerCase(), text);
  }
  const [first, ...others] = distinct.values();
  if (first === undefined) return [];
  const singular = distinct.get(first.toLowerCase().replace(/s$/, '')) ?? first;
  const leads = isDefined(singular) || used.of(singular) >= MIN_SINGULAR_SHARE * used.of(first);
  return [...new Set([leads ? singular : first, first, ...others])];
}
