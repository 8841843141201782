// The page's side of the protocol, which repl/internal/workbench/protocol.go describes.

import type { About, Change, PictureData, Section } from "../data.js";

export interface Model { name: string; text: string; home?: "folder" | "gallery"; files?: PickedFile[] }
/** The content is in base64. Only the page reads when it was picked. */
export interface PickedFile { name: string; content: string; picked: number }
export interface Game { subject: string; using?: string }

export interface Request {
  method: "list" | "import" | "generate" | "check" | "run" | "ask" | "consult" | "evaluate" | "sheet" | "position" | "form" | "look" | "move" | "advance" | "advise" | "justify";
  model?: Model;
  ran?: boolean;
  history?: Asked[];
  entries?: string[];
  text?: string;
  about?: number;
  seed?: number;
  level?: string;
  match?: { game: Game; actions: string[]; person: number | null };
}

export interface Asked { text: string; about?: number }

export interface Message { progress?: Progress; draft?: Section; section?: Section; reply?: Reply }
export interface Progress { task: string; done: number; total: number }

export interface Reply {
  mistakes?: Mistake[];
  stopped?: boolean;
  library?: Library;
  model?: Model;
  outline?: Outline;
  record?: Recorded;
  sheet?: Sheet;
  form?: Field[];
  table?: Table;
}

/** A reply, with the sections that came before it. */
export interface Answer extends Reply { sections: Section[] }

export interface Place { line: number; column: number }
export interface Mistake { message: string; text: string; span?: Place[]; unfinished?: boolean }

export interface Exhibit { title: string; about: string; model: Model }
export interface Library { keywords: string[]; queries: string[]; makers: string[]; levels: string[]; shelves: { title: string; runs?: boolean; exhibits: Exhibit[] }[] }
export interface Outline extends About { hasUnknowns: boolean; isPuzzle: boolean; clues?: string[]; modules?: string[]; games?: Game[]; objective?: string }

export interface Entry { mark: string; fact: string; denial: string; barred?: boolean }
export interface Slot { unknown: string; entries: Entry[]; ofAreas?: boolean }
export interface Sheet { pictures: PictureData[]; known: Change[]; slots: (Slot | null)[] }

export interface Option { value: unknown; source: string; label: string; fact: string; denial: string }
export interface Field { unknown: string; symbol: string; words?: string; derived?: boolean; options?: Option[]; bounds?: number[] }

export interface LegalMove { action: string; says: string; squares?: number[] }
export interface Table {
  players: string[];
  person: number;
  actions: string[];
  scene: Section;
  told?: Section;
  chance?: boolean;
  over: boolean;
  moves?: LegalMove[];
}

/** The fields of queries' records that the page reads. */
export interface Recorded {
  status?: string;
  steps?: { derives: string[] }[];
  drop?: { text: string; at: string }[];
  hopeless?: boolean;
  satisfiable?: boolean;
  choices?: Choice[];
  solutions?: Record<string, unknown>[];
}
export interface Choice { unknown: string; state: "chosen" | "forced" | "open"; values: string[] | null; low: number | null; high: number | null }

/** Where the page is. `thus web` serves it, or else the engine is so many bytes of WebAssembly. */
export interface Workspace { served?: boolean; path?: string; name?: string; engineBytes?: number }

/** The way to one engine. */
export interface Transport {
  /** exchange ends when hear has had the reply. */
  exchange(request: Request, hear: (message: Message) => void): Promise<void>;
  stop(): void;
}
