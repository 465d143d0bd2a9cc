"""Graphs for NetworkX, which is imported only when one is asked for."""

from typing import Any

import networkx

from ._native import Document, Graph


def graph_to_networkx(graph: Graph) -> Any:
    result = networkx.MultiDiGraph()
    result.add_nodes_from((position, {"word": word}) for position, word in enumerate(graph.tokens))
    result.add_nodes_from((position, {"category": category}) for position, category in enumerate(graph.categories))
    for arc in graph.arcs:
        result.add_edge(arc["head"], arc["dependent"], **_known(arc, "label", "construction"))
    return result


def document_to_networkx(document: Document) -> Any:
    result = networkx.MultiDiGraph(name=document.name)
    result.add_node(0, text="ROOT")
    result.add_nodes_from((unit["id"], _known(unit, "text", "confidence")) for unit in document.units)
    for arc in document.arcs:
        result.add_edge(arc["head"], arc["dependent"], **_known(arc, "relation", "nuclearity", "is_secondary"))
    return result


def _known(record: dict[str, Any], *keys: str) -> dict[str, Any]:
    """GraphML and GEXF cannot hold None."""
    return {key: record[key] for key in keys if record.get(key) is not None}
