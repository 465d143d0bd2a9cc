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

/** A file that is being edited. */
interface Saved {
  path: string;
  exists: boolean;
  version: { source: string; own: string };
  snapshot: string;
}

type EditingCommand = "discourse" | "compare" | "compare-conditions" | "conditions";

/** Which file an editing command is about. */
interface Target {
  path?: string;
  paths?: string[];
  document?: number;
  scheme?: string;
}

interface Action {
  kind: string;
  [detail: string]: unknown;
}

interface Problem {
  unit: number;
  is_fault: boolean;
  message: string;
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
  problems: Problem[];
}

interface Example {
  path: string;
  document: number;
  unit: number;
  head: string;
  dependent: string;
  is_head_first: boolean;
}

interface ComparedUnit extends Unit {
  id: number;
  ends_paragraph: boolean;
}

interface ComparedRow {
  differences: string[];
  is_settled: boolean;
  is_taken: boolean[];
  is_outdated: boolean;
  /** The two annotators' and the result's. */
  units: ComparedUnit[][];
}

interface Comparison extends Saved {
  documents: string[];
  scores: { uas: number; las: number; kappa: number } | null;
  segmentation: number;
  problems: Problem[];
  rows: ComparedRow[];
}

interface ConditionRow {
  event: [start: number, end: number];
  condition: [start: number, end: number] | null;
  marks: ("absent" | "event" | ConditionType)[];
  outcome: ConditionRow["marks"][0] | null;
}

interface ConditionComparison extends Saved {
  text: string;
  link_f1: number;
  agreement: number;
  is_outdated: boolean;
  rows: ConditionRow[];
}

interface Standing {
  /** Whether the annotators and the result are not all alike. */
  isMarked: boolean;
  isSettled: boolean;
}

/** What adjudicating needs to know of one kind of annotation. */
interface Rows<State> {
  command: "compare" | "compare-conditions";
  /** The view that edits the result. */
  view: string;
  standings(state: State): Standing[];
  isOutdated(state: State): boolean;
  /** How a request names one side of some rows. */
  name(state: State, side: number, rows: number[]): object;
  figures(state: State): [name: string, value: string | undefined][];
  faults(state: State): { row: number; message: string }[];
  draw(grid: HTMLElement, state: State, take: (side: number, row: number) => void): void;
}

interface Overview {
  documents: {
    name: string;
    paths: string[];
    document: number;
    annotators: string[];
    is_discourse: boolean;
    agreement: number;
    n_differences: number;
    n_settled: number;
    is_done: boolean;
  }[];
  annotators: { annotators: string[]; is_discourse: boolean; agreement: number; n_documents: number; n_done: number }[];
  relations: { relation: string; agreement: number; n_uses: number }[];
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
  problems: { message: string; span: Span | null }[];
  /** The keys of suggestions. */
  rejected: string[];
}

interface Suggestion {
  key: string;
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
  suggest: { source: string; suggestions: Suggestion[] };
  "compare-conditions": ConditionComparison;
  overview: Overview;
  faults: Record<string, string>;
  parse: Analysis[];
  search: Page<{ drawing: Drawing }> & { n_matches: number; n_nodes: number };
  rewrite: Page<{ rules: string[]; before: Drawing; after: Drawing | null }> & { n_changed: number; n_trees: number };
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
