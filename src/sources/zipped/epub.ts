/** An EPUB's chapters, in reading order. */
import { LexmineError } from '../../runtime/errors.js';
import { type Fragment, readFragments } from '../markup/fragments.js';
import type { Content } from '../raw.js';
import { Archive, resolvePart } from './archive.js';

const ENCRYPTION = 'META-INF/encryption.xml';

export function readEpub(content: Uint8Array): Promise<Content> {
  return Archive.read(content, 'EPUB file', async (archive) => {
    const root = (await archive.xml('META-INF/container.xml'))('[full-path]').attr('full-path') ?? 'its package';
    const $ = await archive.xml(root);
    const items = new Map([...$('[id][href]')].map(({ attribs }) => [attribs.id, attribs]));
    const encrypted = archive.has(ENCRYPTION) ? [...(await archive.xml(ENCRYPTION))('[URI]')] : [];
    const [fragments, losses]: [Fragment[], string[]] = [[], []];
    for (const { attribs } of $('[idref]')) {
      const item = items.get(attribs.idref);
      if (!item || item['media-type']?.startsWith('image/')) continue;
      const path = resolvePart(root, decodeURIComponent(item.href));
      if (encrypted.some(({ attribs: { URI } }) => decodeURIComponent(URI) === path)) {
        throw new LexmineError('INVALID_INPUT', 'is locked by DRM; get a copy that is not');
      }
      if (archive.has(path)) fragments.push({ html: await archive.text(path), place: { anchor: path } });
      else losses.push(`its chapter ${path} is missing; get a new copy`);
    }
    const { title, blocks } = readFragments(fragments);
    return { title: $('dc\\:title').first().text().trim() || title, blocks, losses };
  });
}
