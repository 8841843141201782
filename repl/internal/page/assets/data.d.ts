// The JSON that package page writes, and the types of dom.js.

export type Child = Node | string | number | false | null | undefined | Child[];

/** The element that "tag.class" makes. */
export type Described<D extends string> = D extends `${infer Tag}.${string}`
  ? Described<Tag>
  : D extends keyof HTMLElementTagNameMap
    ? HTMLElementTagNameMap[D]
    : HTMLElement;

export interface About { title: string; story?: string[]; rules?: string[] }
export interface Section { query?: string; number?: number; added?: string[]; removed?: string[]; blocks: Block[] }
export interface Sentence { margin?: string; tone?: string; text: string; at?: string; apart?: boolean }

/** A block has exactly one field. */
export interface Block {
  lines?: string[];
  sentence?: Sentence;
  pictures?: PictureData[];
  walkthrough?: object;
  film?: { title: string | undefined; frames: object[] };
  aside?: { caption: string; pictures: PictureData[] };
  offers?: Offer[];
  download?: { name: string; content: string };
}

export interface Offer { label: string; text: string; opens?: boolean }
/** What an answer can do where there is an engine: open a part of itself, and put another question. */
export interface Live { open?: (text: string) => void; ask?: (offer: Offer) => void }

export interface PictureData {
  title: string | undefined;
  rows: (Look | null)[][];
  chart: Chart | undefined;
  layer: LayerData | undefined;
  rowLabels: string[] | undefined;
  columnLabels: string[] | undefined;
}

export interface Span { First: number; Count: number }
export interface Shape { tag: string; attributes: Record<string, string>; text?: string }
export interface FigureData { row: number; column: number; look: Look }
export interface LayerData { rows: Span; columns: Span; overhang: number[]; unit: number; figures: FigureData[]; key?: Shape[]; keySize: [number, number] }

export interface Look { shapes?: Shape[]; text?: string; truth?: boolean; heading?: boolean; shaded?: boolean; open?: boolean; unplaced?: boolean; area?: string; note?: string; differs?: boolean; was?: string; cited?: boolean; ruledOut?: number[] }
export interface Change extends Look { square: number }

/** A square as picture.js draws it. */
export interface Square {
  element: HTMLElement;
  row: number;
  column: number;
  look: Look;
  candidates: string[];
  isFigure?: boolean;
  draw(look: Look, marking?: { roles: string[] }): void;
}

export interface Bar { text: string; group: number; from: number; to: number; role?: string }
export interface Lane { heading: string; bars: Bar[] | null }
export interface ChartNode { text: string; group: number; x: number; y: number }
export interface Chart { key?: string[]; lanes?: Lane[]; stretches?: Bar[]; ticks: number[]; end: number; nodes?: ChartNode[]; arrows?: Bar[] }
