import type { Place } from '../../text/document.js';
import type { Content } from '../raw.js';
import { readHtml } from './html.js';

/** A stretch of HTML, and where in the source it came from. */
export interface Fragment {
  readonly html: string;
  readonly place?: Place;
}

/** Reads fragments as one page, so that the headings of chapters or slides are siblings. */
export function readFragments(fragments: readonly Fragment[]): Content {
  let [next, end] = [0, 0];
  let place: Place = {};
  const placeAt = (offset: number): Place => {
    for (; next < fragments.length && end <= offset; next++) {
      end += fragments[next].html.length;
      place = fragments[next].place ?? place;
    }
    return place;
  };
  return readHtml(fragments.map(({ html }) => html).join(''), { placeAt });
}
