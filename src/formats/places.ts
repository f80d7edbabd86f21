/** What a source's place says: its file, its address and its chapter. */
import { unescape as decoded } from 'node:querystring';
import { LexmineError } from '../runtime/errors.js';
import { isUrl } from '../web/urls.js';

/** A relative path, then a line or, in group 2, a page or an anchor. Standard input and free text do not match. */
const FILE_PLACE = /^(?!\/|\.\.|(?:stdin|text):\d+$)([^#:]+?(?:\.[a-z]\w*|(?=:\d+$)))(?::\d+|(#.*))?$/i;
const RELATIVE_BASE = /^\.\.?(?:\/[^?#\\]*)?$/;
/** A file of this name stands for its folder. */
const FOLDER_PAGE = /^(?:_?index|readme)$/i;

/** The path of a source that is a file below the sources' root. */
export const fileOf = (source: string): string | undefined => FILE_PLACE.exec(source)?.[1];

export const encodePath = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

/** The address of a source that is a web page. No other scheme ever becomes a link. */
export function webAddress(source: string): string | undefined {
  return isUrl(source) && URL.canParse(source) ? new URL(source).href : undefined;
}

/** The address under which paths become links, with the slash that keeps its last folder. It may be relative. */
export function parseBaseUrl(baseUrl: string): string {
  const address = RELATIVE_BASE.test(baseUrl) ? baseUrl : webAddress(baseUrl);
  if (address && !/[?#]|^\w+:\/\/[^/]*@/.test(address)) return address.replace(/\/?$/, '/');
  const rule = 'an http or https address with no password, ? or #, such as https://example.org/docs/';
  throw new LexmineError('INVALID_ARGUMENT', `the base URL must be ${rule}, or a path that starts with ./ or ../`);
}

/** The address of a source below a base, if it is a file. */
export function addressBelow(base: string, source: string): string | undefined {
  const [, path, fragment = ''] = FILE_PLACE.exec(source) ?? [];
  return path && base + encodePath(path) + fragment;
}

/** The path of a source's file or page, and its anchor. */
function partsOf(source: string): [path: string, anchor: string] {
  const address = webAddress(source);
  if (address) return [decoded(new URL(address).pathname), decoded(new URL(address).hash.slice(1))];
  const [, path = '', fragment = ''] = FILE_PLACE.exec(source) ?? [];
  return [path, fragment.slice(1)];
}

function stepsOf(path: string): string[] {
  const steps = path
    .replace(/(?:\.[a-z][a-z\d]*)+$/i, '')
    .split('/')
    .filter(Boolean);
  return steps.length > 1 && FOLDER_PAGE.test(steps[steps.length - 1]) ? steps.slice(0, -1) : steps;
}

/**
 * The chapter of each source, from the widest part inwards: its folders and file, and the file within an EPUB. Where all
 * are in one file, the anchor tells them apart. A page or a line is no chapter.
 */
export function chaptersOf(sources: readonly string[]): string[][] {
  const places = sources.map(partsOf);
  const isOneFile = new Set(places.map(([path]) => path).filter(Boolean)).size === 1;
  return places.map(([path, anchor]) => {
    if (/\.epub$/i.test(path)) return [...stepsOf(path), ...stepsOf(anchor).slice(-1)];
    return isOneFile && anchor && !/^(?:page=|\/)\d+$|:\d+$/.test(anchor) ? [...stepsOf(path), anchor] : stepsOf(path);
  });
}
