// The server's answer about a typed sentence.

interface Analysis {
  is_whole: boolean;
  brackets: string;
  derivation: Drawing;
  dependencies: string;
  unbounded: { head: string; label: number; dependent: string; construction: string }[];
}
