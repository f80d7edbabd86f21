/** Tells navigation and notices from content. A name only raises a suspicion; what the element holds decides. */
import type { Element } from 'domhandler';
import type { Block } from '../../text/document.js';

export type Suspicion = 'landmark' | 'navigation' | 'footer' | 'consent' | 'consent notice';

const LANDMARK_ROLE = /^(?:navigation|contentinfo|search|menu|menubar|doc-toc)$/;
const NAVIGATION =
  /nav|menu|breadcrumb|(?<![a-z])toc|sidebar|pagina|pager|related|share|social|banner|masthead|header|skip|catlinks/i;
const CONSENT = /cookie|consent|gdpr|onetrust|cc-window/i;
const NOTICE = /banner|notice|consent|bar|popup|modal|dialog|overlay|window|notif|warning|alert|message|law/i;
/** How a site speaks of its own cookies. A page about cookies does not. */
const OWN_COOKIES =
  /\b(?:we|(?:this|our) (?:web ?)?site) (?:\w+ )?uses? (?:[\w-]+ ){0,3}cookies|\b(?:accept|allow) all cookies|(?:当|本|この)(?:ウェブ)?(?:サイト|网站|網站).{0,40}(?:cookie|クッキー)|我[们們]使用.{0,3}cookie/i;
/** A line of a table of contents, with leaders and a page number. */
export const CONTENTS_LINE = /(?:\. ?){5}\s*[\divxlc]{1,5}$/;

/** The most text in a notice or a footer. */
const MAX_NOTICE_LENGTH = 1500;

export function suspicionOf({ name, attribs }: Element): Suspicion | undefined {
  if (name === 'body' || name === 'main' || name === 'article') return undefined;
  if (name === 'nav' || name === 'noscript' || (attribs.role && LANDMARK_ROLE.test(attribs.role))) return 'landmark';
  const names = `${name} ${attribs.id ?? ''} ${attribs.class ?? ''} ${attribs['aria-label'] ?? ''}`;
  if (CONSENT.test(names)) {
    // A manual's section takes its id from its heading.
    const isSection = name === 'section' ? !attribs.class : /\bsect/.test(attribs.class ?? '');
    if (!isSection) return NOTICE.test(names) ? 'consent notice' : 'consent';
  }
  if (/footer/i.test(names) && !/footnote/.test(names)) return 'footer';
  return name === 'aside' || NAVIGATION.test(names) ? 'navigation' : undefined;
}

/** A suspect element: its blocks, end exclusive, and how much of its text is in links. */
export interface Suspect {
  readonly suspicion: Suspicion;
  readonly start: number;
  readonly end: number;
  readonly length: number;
  readonly linked: number;
}

function isGuilty(
  { suspicion, start, end, length, linked }: Suspect,
  blocks: readonly Block[],
  total: number,
): boolean {
  // An element that is never closed, or a wrapper named after its sidebar, holds the page itself.
  const holdsPage = length - linked > total / 2;
  const isShort = length - linked <= MAX_NOTICE_LENGTH;
  switch (suspicion) {
    case 'landmark':
    case 'consent notice':
      return isShort || !holdsPage;
    case 'navigation':
      return linked > length / 2 && !(holdsPage && length - linked > 100);
    case 'footer':
      return !holdsPage && (isShort || linked > length / 2);
    case 'consent': {
      const asks = ({ text }: Block): boolean => /\b(?:accept|agree|we|our)\b|同意/i.test(text);
      return length <= MAX_NOTICE_LENGTH && !holdsPage && blocks.slice(start, end).some(asks);
    }
  }
}

/** The blocks with the boilerplate among them marked. `total` is the length of the page's text outside links. */
export function markBoilerplate(blocks: readonly Block[], suspects: readonly Suspect[], total: number): Block[] {
  // Suspects nest, so their ranges are summed as differences.
  const changes = new Int32Array(blocks.length + 1);
  for (const suspect of suspects) {
    if (!isGuilty(suspect, blocks, total)) continue;
    changes[suspect.start]++;
    changes[suspect.end]--;
  }
  let depth = 0;
  return blocks.map((block, index) => {
    depth += changes[index];
    const isNotice = block.text.length <= 400 && /cookie|クッキー/i.test(block.text) && OWN_COOKIES.test(block.text);
    return depth > 0 || isNotice ? { ...block, kind: 'boilerplate' } : block;
  });
}
