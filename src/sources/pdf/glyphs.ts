/**
 * From a page's drawing operators to its glyphs, by section 9.4 of ISO 32000. The text that pdf.js extracts will not do:
 * it has no soft hyphens, and no position for a letter, by which to find an accent or a second impression.
 */
import type { MarkKind } from '../../text/document.js';

export type Font = Extract<MarkKind, 'strong' | 'emphasis' | 'code'> | 'plain';

/** Lengths are in points, on the page as it is after turning it until the glyph's line runs to the right. */
export interface Glyph {
  text: string;
  font: Font;
  /** The direction of writing, in degrees clockwise from rightward. */
  angle: number;
  left: number;
  right: number;
  /** Of the baseline, downward. */
  y: number;
  readonly size: number;
  /** Whether a space was drawn just before it. Many writers leave only a gap. */
  readonly isSpaced: boolean;
}

/** The angle of vertical Japanese and Chinese. */
export const DOWNWARD = 90;
/** The middle of a CJK glyph is this many ems above its baseline. */
export const MIDDLE = 0.38;

/** A font as pdf.js gives it. */
export interface FontData {
  readonly name?: string;
  readonly vertical?: boolean;
  readonly isType3Font?: boolean;
  readonly fontMatrix?: Matrix;
  readonly bbox?: readonly number[];
  readonly defaultVMetrics?: readonly number[];
}

/** A glyph as pdf.js gives it, or a move back in thousandths of an em. */
type Shown = number | { unicode: string; width: number; isSpace: boolean; vmetric?: readonly number[] };

type Matrix = readonly number[];

/** Left, top, right and bottom. */
type Box = readonly number[];

interface State {
  matrix: Matrix;
  /** Around all of the page that may be drawn on. A cropped figure keeps the text of its whole page outside this. */
  clip: Box;
  textMatrix: Matrix;
  /** The start of the line and the pen, in text space. */
  lineX: number;
  lineY: number;
  x: number;
  y: number;
  face: FontData;
  font: Font;
  size: number;
  charSpacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
  rise: number;
  mode: number;
}

const IDENTITY = [1, 0, 0, 1, 0, 0];
/** Angles are rounded to this, so that the lines of a crooked scan are all level. */
const ANGLE_STEP = 15;
/** Spacing of up to this many ems is a word's tracking. Some writers use more in place of a space. */
const MAX_TRACKING = 0.2;
/** The rendering mode by which a word processor makes bold of a font that has none. */
const FILL_AND_STROKE = 2;
/** The signs for micro and ohm, Kangxi radicals, ligatures, and the forms of punctuation for vertical lines and of Arabic letters. */
const PRESENTATION_FORM = /[\u00b5\u2126\u2f00-\u2fdf\ufb00-\ufdff\ufe10-\ufe19\ufe30-\ufe4f\ufe70-\ufefc]/g;
/** Word's bullets are in a font for private use. */
const PRIVATE_BULLET = /[\uf0a7\uf0b7\uf0d8]/;

function multiply(m: Matrix, n: Matrix): Matrix {
  return [
    m[0] * n[0] + m[2] * n[1],
    m[1] * n[0] + m[3] * n[1],
    m[0] * n[2] + m[2] * n[3],
    m[1] * n[2] + m[3] * n[3],
    m[0] * n[4] + m[2] * n[5] + m[4],
    m[1] * n[4] + m[3] * n[5] + m[5],
  ];
}

/** The short names are TeX's. */
function fontOf({ name = '' }: FontData): Font {
  if (/mono|courier|consol|typewriter|\b(?:cm|sf|tx|t1x)tt|nimbusmon/i.test(name)) return 'code';
  if (/bold|black|heavy|demi|-medi(?!um)|\b(?:cm|sf)bx/i.test(name)) return 'strong';
  return /ital|oblique|-it\b|\b(?:cm|sf)(?:ti|sl)/i.test(name) ? 'emphasis' : 'plain';
}

function textOf(unicode: string): string {
  if (unicode.length === 1 && unicode >= ' ' && unicode <= '~') return unicode;
  const text = unicode.replace(PRESENTATION_FORM, (form) => form.normalize('NFKC')).replace(PRIVATE_BULLET, '•');
  return text.replace(/\s/g, ' ').replace(/(?!\u00ad)[\p{Cc}\p{Cf}]/gu, '');
}

/** Follows the operators that place text. Each public method bears the name of one, as pdf.js calls it. */
export class Typesetter {
  readonly glyphs: Glyph[] = [];
  readonly #fonts: ReadonlyMap<string, FontData>;
  readonly #saved: State[] = [];
  #state: State;
  #isSpaced = false;
  /** Whether the next path clips. */
  #isClipping = false;

  constructor(viewport: { width: number; height: number; transform: Matrix }, fonts: ReadonlyMap<string, FontData>) {
    this.#fonts = fonts;
    this.#state = {
      clip: [0, 0, viewport.width, viewport.height],
      ...{ matrix: viewport.transform, textMatrix: IDENTITY, lineX: 0, lineY: 0, x: 0, y: 0 },
      ...{ face: {}, font: 'plain', size: 0, charSpacing: 0, wordSpacing: 0, stretch: 1, leading: 0, rise: 0, mode: 0 },
    };
  }

  save(): void {
    this.#saved.push({ ...this.#state });
  }

  restore(): void {
    this.#state = this.#saved.pop() ?? this.#state;
  }

  transform(...matrix: Matrix): void {
    this.#state.matrix = multiply(this.#state.matrix, matrix);
  }

  paintFormXObjectBegin(matrix: Matrix | null, box: Box | null): void {
    this.save();
    this.transform(...(matrix ?? IDENTITY));
    if (box) this.#clipTo(box);
  }

  paintFormXObjectEnd(): void {
    this.restore();
  }

  clip(): void {
    this.#isClipping = true;
  }

  eoClip(): void {
    this.clip();
  }

  constructPath(_paint: number, _path: unknown, bounds: Box | null): void {
    if (this.#isClipping && bounds?.every(Number.isFinite)) this.#clipTo(bounds);
    this.#isClipping = false;
  }

  setGState(settings: readonly [string, [string, number]][]): void {
    for (const [name, value] of settings) if (name === 'Font') this.setFont(...value);
  }

  setFont(id: string, size: number): void {
    const face = this.#fonts.get(id) ?? {};
    Object.assign(this.#state, { face, font: fontOf(face), size });
  }

  setCharSpacing(spacing: number): void {
    this.#state.charSpacing = spacing;
  }

  setWordSpacing(spacing: number): void {
    this.#state.wordSpacing = spacing;
  }

  setHScale(percent: number): void {
    this.#state.stretch = percent / 100;
  }

  setLeading(leading: number): void {
    this.#state.leading = leading;
  }

  setTextRise(rise: number): void {
    this.#state.rise = rise;
  }

  setTextRenderingMode(mode: number): void {
    this.#state.mode = mode;
  }

  beginText(): void {
    this.setTextMatrix(IDENTITY);
  }

  setTextMatrix(textMatrix: Matrix): void {
    Object.assign(this.#state, { textMatrix, lineX: 0, lineY: 0, x: 0, y: 0 });
  }

  moveText(x: number, y: number): void {
    const state = this.#state;
    state.x = state.lineX += x;
    state.y = state.lineY += y;
  }

  setLeadingMoveText(x: number, y: number): void {
    this.setLeading(-y);
    this.moveText(x, y);
  }

  nextLine(): void {
    this.moveText(0, -this.#state.leading);
  }

  showText(shown: readonly Shown[]): void {
    const state = this.#state;
    const { face, size: em } = state;
    const [a, b, c, d, e, f] = multiply(state.matrix, state.textMatrix);
    // The pen on the page, and its move for a unit of advance.
    const [x, y] = [a * state.x + c * (state.y + state.rise) + e, b * state.x + d * (state.y + state.rise) + f];
    const [dx, dy] = face.vertical ? [-c, -d] : [a * state.stretch, b * state.stretch];
    const degrees = (Math.atan2(dy * em, dx * em) * 180) / Math.PI;
    const angle = (ANGLE_STEP * Math.round(degrees / ANGLE_STEP) + 360) % 360;
    const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
    // The height across the line, which a slant does not add to.
    const size = Math.abs((em * emHeightOf(face, em) * (a * d - b * c)) / Math.hypot(a, b));
    const font = state.mode === FILL_AND_STROKE && state.font === 'plain' ? 'strong' : state.font;
    const unit = em * (face.fontMatrix?.[0] ?? 0.001);
    const spacing = face.vertical ? -state.charSpacing : state.charSpacing;
    const tracking = Math.abs(spacing) <= MAX_TRACKING * Math.abs(em) ? spacing : 0;
    let advance = 0;
    for (const item of shown) {
      if (typeof item === 'number') {
        advance += ((face.vertical ? item : -item) * em) / 1000;
        continue;
      }
      const width = unit * (face.vertical ? -((item.vmetric ?? face.defaultVMetrics)?.[0] ?? -item.width) : item.width);
      const text = textOf(item.unicode);
      const atX = x + advance * dx;
      const atY = y + advance * dy;
      advance += width + spacing + (item.isSpace ? state.wordSpacing : 0);
      if (text === ' ') this.#isSpaced = true;
      if (text === '' || text === ' ' || !(size > 0) || !this.#isVisible(atX, atY, size)) continue;
      const left = atX * cos + atY * sin;
      const right = left + Math.max(0, (width + tracking) * (dx * cos + dy * sin));
      const baseline = atY * cos - atX * sin + (face.vertical ? MIDDLE * size : 0);
      this.glyphs.push({ text, font, angle, left, right, y: baseline, size, isSpaced: this.#isSpaced });
      this.#isSpaced = false;
    }
    if (face.vertical) state.y -= advance;
    else state.x += advance * state.stretch;
  }

  #clipTo([x0, y0, x1, y1]: Box): void {
    const [[a, b, c, d, e, f], [left, top, right, bottom]] = [this.#state.matrix, this.#state.clip];
    const xs = [x0, x1].flatMap((x) => [y0, y1].map((y) => a * x + c * y + e));
    const ys = [x0, x1].flatMap((x) => [y0, y1].map((y) => b * x + d * y + f));
    this.#state.clip = [
      ...[Math.max(left, Math.min(...xs)), Math.max(top, Math.min(...ys))],
      ...[Math.min(right, Math.max(...xs)), Math.min(bottom, Math.max(...ys))],
    ];
  }

  #isVisible(x: number, y: number, size: number): boolean {
    const { clip } = this.#state;
    return x > clip[0] - size && y > clip[1] - size && x < clip[2] + size && y < clip[3] + size;
  }
}

/** A bitmap font may be set at a size of 1 or less, in units of its own. Its bounding box is then about an em high. */
function emHeightOf({ isType3Font, fontMatrix, bbox }: FontData, size: number): number {
  if (!isType3Font || !fontMatrix || !bbox || Math.abs(size) > 1) return 1;
  return Math.abs((bbox[3] - bbox[1]) * fontMatrix[3]) || 1;
}
