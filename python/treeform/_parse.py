from __future__ import annotations

from typing import NamedTuple

from ._native import Graph, Tree


class Parse(NamedTuple):
    """A parser's analysis of one sentence."""

    derivation: Tree | None
    """Its root is FRAGMENTS if no whole derivation was found. A sentence with no words has none."""
    graph: Graph
    confidence: float
    """The probability that the graph is wholly right; 0 for fragments."""
    offsets: list[tuple[int, int]] | None
    """Each token's start and end in the characters of its text or file, unless ready-made tokens were given."""
    alternatives: tuple[Parse, ...] = ()
    """The next best analyses, if `n_best` asked for them."""

    def _repr_svg_(self) -> str | None:
        return self.graph._repr_svg_()
