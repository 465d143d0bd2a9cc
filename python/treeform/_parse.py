from __future__ import annotations

from functools import cached_property
from typing import Any, NamedTuple

from ._native import Graph, Parser, Tree


class UdSentence(NamedTuple):
    """A sentence in Universal Dependencies."""

    text: str
    words: list[dict[str, Any]]
    """The columns of each word, in lower case. `head` counts from 1, and `deps` has pairs of a head and a relation."""
    lines: str
    """The sentence in CoNLL-U, without a `sent_id`."""

    def to_conllu(self, sent_id: str | int = 1) -> str:
        """The sentence as the UD validator accepts it, or nothing if it has no words."""
        return self.lines and f"# sent_id = {sent_id}\n{self.lines}"

    def __str__(self) -> str:
        return self.to_conllu()


class _Fields(NamedTuple):
    derivation: Tree | None
    """Its root is FRAGMENTS if no whole derivation was found. A sentence with no words has none."""
    graph: Graph
    confidence: float
    """The probability that the graph is wholly right; 0 for fragments."""
    offsets: list[tuple[int, int]] | None
    """Each token's start and end in the characters of its text or file, unless ready-made tokens were given."""
    alternatives: tuple[Parse, ...] = ()
    """The next best analyses, if `n_best` asked for them."""


class Parse(_Fields):
    """A parser's analysis of one sentence."""

    _parser: Parser

    @cached_property
    def penn(self) -> Tree | None:
        """The Penn tree, with function tags and traces. A sentence with no words has none."""
        return self._parser._penn(self.graph)

    @cached_property
    def ud(self) -> UdSentence:
        return self._parser._ud(self.graph)

    def _repr_svg_(self) -> str | None:
        return self.graph._repr_svg_()
