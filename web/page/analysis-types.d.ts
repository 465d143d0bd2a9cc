// The server's answer about a typed sentence.

interface Analysis {
  is_whole: boolean;
  confidence: number;
  brackets: string;
  derivation: Drawing;
  dependencies: string;
  gaps: DescribedGap[];
  penn: { drawing: Drawing; brackets: string } | null;
  ud: { svg: string; conllu: string } | null;
}

interface DescribedGap {
  gap: {
    construction: string;
    function: string;
    filler_word: string;
    host_word: string;
    distance: number;
    depth: number;
    confidence: number;
  };
  clause: string;
  remarks: string[];
}
