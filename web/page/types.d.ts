// The server's answers (src/workbench), and what the page's modules share.

interface Entry {
  path: string;
  kind: "discourse" | "trees" | "text";
  has_tree: boolean;
  is_begun: boolean;
  is_done: boolean;
}

interface Listing {
  folder: string;
  files: Entry[];
  schemes: string[];
  scripts: [name: string, text: string][];
}

/** A file that is being edited. Its version is empty until it exists. */
interface Saved {
  path: string;
  version: string;
  snapshot: string;
}

interface Arc {
  head: number;
  relation: string;
  is_multinuclear: boolean;
  lane: number | null;
  is_further?: boolean;
  doubt?: number | null;
}

interface Unit {
  text: string;
  ends_sentence: boolean;
  arcs: Arc[];
}

interface Relation {
  name: string;
  meaning: string;
  markers: string[];
  root: boolean;
  multinuclear: boolean;
}

interface Discourse extends Saved {
  format: string;
  document: number;
  documents: string[];
  scheme: string;
  relations: Relation[];
  units: Unit[];
  problems: { unit: number; is_fault: boolean; message: string }[];
}

interface Example {
  path: string;
  document: number;
  unit: number;
  head: string;
  dependent: string;
  is_head_first: boolean;
}

interface Side {
  is_taken: boolean;
  units: { id: number; text: string; arcs: Arc[] }[];
}

interface Comparison extends Saved {
  documents: string[];
  scores: { uas: number; las: number; kappa: number } | null;
  segmentation: number;
  n_faults: number;
  rows: { agrees: boolean; sides: [Side, Side] }[];
}

/** In characters, not in the UTF-16 units of strings. */
interface Span {
  start: number;
  end: number;
}

type ConditionType = "condition" | "time" | "place";

interface Conditions extends Saved {
  text: string;
  events: { id: string; span: Span; links: { condition: number; confidence: number | null }[] }[];
  conditions: { id: string; span: Span; type: ConditionType }[];
  problems: string[];
}

interface Suggestion {
  event: Span;
  span: Span;
  type: ConditionType;
  confidence: number;
}

type Drawing = { svg: string } | { error: string };

interface Page<Item> {
  size: number;
  has_more: boolean;
  items: ({ place: string; words: string } & Item)[];
  problems: string[];
}

interface Answers {
  list: Listing;
  "mark-done": null;
  discourse: Discourse;
  examples: Record<string, Example[]>;
  compare: Comparison;
  conditions: Conditions;
  suggest: Suggestion[];
  parse: Analysis[];
  search: Page<{ drawing: Drawing }> & { count: number };
  rewrite: Page<{ rules: string[]; before: Drawing; after: Drawing | null }>;
}

/** What the address says after its `#`. */
interface Route {
  view?: string;
  path?: string;
  document?: string;
  unit?: string;
  other?: string;
  tool?: string;
}

/** What each key does, by the names of `keyName`. */
type Keys = Record<string, () => unknown>;

interface View {
  element: HTMLElement;
  keys?: () => Keys;
}

type Child = Node | string | false | null | undefined;
