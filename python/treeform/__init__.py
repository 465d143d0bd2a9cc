"""Search, rewrite, convert, parse, compare and score trees.

    >>> import treeform
    >>> [match["modifier"].words for match in treeform.Pattern("NP < JJ=modifier").search("(NP (JJ cold) (NN rain))")]
    [['cold']]

Wherever a call takes trees, it takes a Tree, an `nltk.Tree`, bracketed text, the path of a file, folder or archive,
or an iterable of those.
"""

import os

from ._native import (
    ConditionDetector,
    DiscourseParser,
    Document,
    Grammar,
    Graph,
    Kernel,
    Match,
    Parser,
    Pattern,
    Script,
    Tree,
    __version__,
    check,
    conversion_summary,
    convert,
    convert_to_ud,
    dependencies,
    discourse_similarity,
    discourse_stats,
    gap_summary,
    gaps,
    read,
    read_conditions,
    read_discourse,
    score_brackets,
    score_conditions,
    score_dependencies,
    score_discourse,
    score_penn,
    score_ud,
    score_unbounded,
    stats,
    tense_shifts,
    tenses,
    write,
)
from ._parse import Parse, UdSentence
from .errors import (
    DerivationError,
    InputError,
    LimitError,
    ModelError,
    PatternError,
    RewriteError,
    ScriptError,
    TreeformError,
    TreeformWarning,
)

__all__ = [
    "ConditionDetector",
    "DerivationError",
    "DiscourseParser",
    "Document",
    "Grammar",
    "Graph",
    "InputError",
    "Kernel",
    "LimitError",
    "Match",
    "ModelError",
    "Parse",
    "Parser",
    "Pattern",
    "PatternError",
    "RewriteError",
    "Script",
    "ScriptError",
    "Tree",
    "TreeformError",
    "TreeformWarning",
    "UdSentence",
    "__version__",
    "check",
    "conversion_summary",
    "convert",
    "convert_to_ud",
    "dependencies",
    "discourse_similarity",
    "discourse_stats",
    "gap_summary",
    "gaps",
    "read",
    "read_conditions",
    "read_discourse",
    "score_brackets",
    "score_conditions",
    "score_dependencies",
    "score_discourse",
    "score_penn",
    "score_ud",
    "score_unbounded",
    "stats",
    "tense_shifts",
    "tenses",
    "write",
]

# Otherwise candle adds large tensors on spinning threads of its own. It reads this at its first use.
os.environ.setdefault("CANDLE_NUM_THREADS", "1")
