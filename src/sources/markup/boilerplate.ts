/** Tells navigation and notices from content. A name only raises a suspicion; what the element holds decides. */
import type { Element } from 'domhandler';
import type { Block } from '../../text/document.js';

/**
 * Why an element may be boilerplate. The last three are about cookies: a `notice` holds a block that reads like a cookie
 * notice, a `banner` has the name of one, and a `dialog` has a name that one might have.
 */
export type Suspicion = 'landmark' | 'navigation' | 'footer' | 'notice' | 'banner' | 'dialog';

const LANDMARKS = ['nav', 'footer', 'noscript'];
const LANDMARK_ROLE = /^(?:navigation|contentinfo|search|menu|menubar|doc-toc)$/;
const NAVIGATION =
  /nav|menu|breadcrumb|(?<![a-z])toc|sidebar|pagina|pager|related|share|social|banner|masthead|header|skip|catlinks/i;
const CONSENT = /cookie|consent|gdpr|onetrust|cc-window/i;
const BANNER = /banner|notice|consent|(?<!side)bar|popup|modal|dialog|overlay|window|notif|alert|message|law/i;
const DIALOG = /modal|dialog|popup/i;
const TRACKING = /cookie|クッキー|privacy|personal data|tracking|プライバシー|隐私|隱私/i;
const REQUEST = /\b(?:accept|agree|consent|we|our)\b|同意/i;
/** How a site speaks of its own cookies. A page about cookies does not. */
const OWN_COOKIES = [
  /\b(?:we|(?:this|our) (?:web ?)?site) (?:\w+ )?uses? (?:[\w-]+ ){0,3}cookies/i,
  /\b(?:(?:accept|allow) all|our use of) cookies/i,
  /(?:当|本|この)(?:ウェブ)?(?:サイト|网站|網站).{0,40}(?:cookie|クッキー)|我[们們]使用.{0,3}cookie/i,
];
/** A line of a table of contents, with leaders and a page number. */
export const CONTENTS_LINE = /(?:\. ?){5}\s*[\divxlc]{1,5}$/;

/** The most text in a notice or a footer. */
const MAX_NOTICE_LENGTH = 1500;

export const isCookieNotice = (text: string): boolean =>
  text.length <= MAX_NOTICE_LENGTH / 2 &&
  /cookie|クッキー/i.test(text) &&
  OWN_COOKIES.some((words) => words.test(text));

export function suspicionOf({ name, attribs }: Element): Suspicion | undefined {
  if (name === 'body' || name === 'main' || name === 'article') return undefined;
  if (LANDMARKS.includes(name) || (attribs.role && LANDMARK_ROLE.test(attribs.role))) return 'landmark';
  const names = `${name} ${attribs.id ?? ''} ${attribs.class ?? ''} ${attribs.role ?? ''} ${attribs['aria-label'] ?? ''}`;
  // A manual's section or heading takes its id from its words.
  const isSection = name === 'section' ? !attribs.class : /^h\d/.test(name) || /\bsect/.test(attribs.class ?? '');
  if (isSection) return undefined;
  if (CONSENT.test(names)) return BANNER.test(names) ? 'banner' : 'dialog';
  if (/footer/i.test(names) && !/footnote/.test(names)) return 'footer';
  if (name === 'aside' || NAVIGATION.test(names)) return 'navigation';
  return DIALOG.test(names) ? 'dialog' : undefined;
}

/** A suspect element: its blocks, end exclusive, and how much of its text is in links. */
export interface Suspect {
  readonly suspicion: Suspicion;
  readonly start: number;
  readonly end: number;
  readonly length: number;
  readonly linked: number;
}

/** Counts of the blocks with some property before each block, so that nested suspects cost nothing extra. */
function counter(blocks: readonly Block[], pattern: RegExp): (start: number, end: number) => number {
  let counts: number[] | undefined;
  return (start, end) => {
    let count = 0;
    counts ??= [0, ...blocks.map(({ text }) => (pattern.test(text) ? ++count : count))];
    return counts[end] - counts[start];
  };
}

/** The blocks with the boilerplate among them marked. `total` is the length of the page's text outside links. */
export function markBoilerplate(blocks: readonly Block[], suspects: readonly Suspect[], total: number): Block[] {
  const [tracking, requests] = [counter(blocks, TRACKING), counter(blocks, REQUEST)];
  const isBoilerplate = ({ suspicion, start, end, length, linked }: Suspect): boolean => {
    // An element that is never closed, or a wrapper named after its sidebar, holds the page itself.
    const holdsPage = length - linked > total / 2;
    const isShort = length - linked <= MAX_NOTICE_LENGTH;
    switch (suspicion) {
      case 'landmark':
        return isShort || !holdsPage;
      case 'navigation':
        return linked > length / 2 && !(holdsPage && length - linked > 100);
      case 'footer':
        return !holdsPage && (isShort || linked > length / 2);
      case 'notice':
        return end - start === 1 || (isShort && !holdsPage);
      case 'banner':
        return (isShort || !holdsPage) && tracking(start, end) > 0;
      case 'dialog':
        return !holdsPage && tracking(start, end) > 0 && requests(start, end) > 0;
    }
  };
  // Suspects nest, so their ranges are summed as differences.
  const changes = new Int32Array(blocks.length + 1);
  for (const { start, end } of suspects.filter(isBoilerplate)) {
    changes[start]++;
    changes[end]--;
  }
  let depth = 0;
  return blocks.map((block, index) => {
    depth += changes[index];
    return depth > 0 ? { ...block, kind: 'boilerplate' } : block;
  });
}
