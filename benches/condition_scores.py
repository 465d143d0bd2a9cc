"""Scores the links that `conditions detect` makes to an earlier sentence, on real instructions.

    python3 benches/condition_scores.py [OPTIONS OF `conditions detect`]

`earlier_sentences.tsv` has model-labelled candidates: a condition, the next sentence of its paragraph, and whether what
that sentence says holds under the condition. The candidates come from the corpora's own annotation. In GUM's `whow`
documents they are each main clause's clauses of condition or time, and a phrase of `in`, `at` and the like that opens a
sentence. In OSR-RoR they are each sentence's first condition. The rows labelled `after` are for links that the finished
detector made outside the candidates. Offsets count characters of the texts as made here.
"""

import csv
import json
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from timing import DATA, ROOT, output

Row = dict[str, str]


def gum_text(path: Path) -> str:
    paragraphs = re.split(r"^# newpar$", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]
    return "\n\n".join(" ".join(re.findall(r"^# text = (.*)", one, flags=re.MULTILINE)) for one in paragraphs)


def road_text(path: Path) -> str:
    """The corpus has a paragraph for each sentence, so a sentence with no number joins the one before."""
    text = path.read_text(encoding="utf-8")
    return re.sub(r"(?<=。)\n\n(?!\S{1,4}　|[(（])(?=.*。$)", "  ", text, flags=re.MULTILINE)


def earlier_links(text: str, options: list[str]) -> list[tuple[int, int, int]]:
    """The event's start and the condition's span, for each link that passes the end of a sentence."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "text.txt"
        path.write_text(text, encoding="utf-8")
        records = map(json.loads, output("conditions", "detect", "--json", *options, path).splitlines())
    return [
        (record["event"]["start"], condition["start"], condition["end"])
        for record in records
        for condition in record["conditions"]
        if re.search(r"[.!?][\"”)]? +[A-Z\[]|。 ", text[condition["end"] : record["event"]["start"] + 1])
    ]


def candidate(link: tuple[int, int, int], rows: list[Row]) -> Row | None:
    event, start, end = link
    in_sentence = (row for row in rows if int(row["sentence_start"]) <= event < int(row["sentence_end"]))
    found = (row for row in in_sentence if start < int(row["condition_end"]) and int(row["condition_start"]) < end)
    return next(found, None)


def score(name: str, texts: dict[str, str], labels: list[Row], options: list[str]) -> None:
    links, reached = Counter[str](), set[tuple[str, ...]]()
    labels = [row for row in labels if row["document"] in texts]
    candidates = [row for row in labels if row["labelled"] == "before"]
    holding = [row for row in candidates if row["holds"] == "yes"]
    for document, text in texts.items():
        rows = [row for row in labels if row["document"] == document]
        for link in earlier_links(text, options):
            row = candidate(link, rows)
            links[row["holds"] if row else "unlabelled"] += 1
            reached.update([tuple(row.values())] if row and row in holding else [])
    print(
        f"{name}: {links.total()} links, of which {links['yes']} right, {links['no']} wrong and {links['unlabelled']} "
        f"unlabelled; they reach {len(reached)} of the {len(holding)} that hold among {len(candidates)} candidates"
    )


if __name__ == "__main__":
    options = sys.argv[1:]
    with (ROOT / "benches/earlier_sentences.tsv").open(encoding="utf-8") as file:
        labels = list(csv.DictReader(file, delimiter="\t"))
    score("GUM", {path.stem: gum_text(path) for path in DATA.glob("gum/*/dep/GUM_whow_*.conllu")}, labels, options)
    score("OSR-RoR", {path.stem: road_text(path) for path in DATA.glob("conditions/osr-ror/*/*.txt")}, labels, options)
