"""Scores `gaps` and the detector of Zhou et al. (2026) on the labelled sentences of the CHILDES Treebank.

    python3 benches/gap_scores.py [OPTIONS OF `gaps`]

`childes-gap-labels.tsv` has a row for each tree of `treebanks/childes`. Its columns are the `sentence`, the labels
that a rule reads off the `treebank`, such as `MQ_OBJ`, and those of the `detector`, such as `OMQ` or `CC_OMQ`.
The source is github.com/herbert-zhou/filler_gap_detector_childes, at commit 41add16.
"""

import csv
import json
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from timing import DATA, output_lines, write_lines

# The index of a sentence, the kind of clause (MQ, EQ or RC), and the initial of the gap's function.
Label = tuple[int, str, str]

TREEBANK_LABEL = re.compile(r"(?P<clause>MQ|EQ|RC)_(?P<function>[SOA])")
DETECTOR_LABEL = re.compile(r"(?P<function>[SOA])(?P<clause>MQ|EQ|RC)")
# The rule mislabels these sentences, and an asterisk is an empty element that was left in the text.
LEFT_OUT = re.compile(r"^$|\*|\bwhen\b|^(and|but|so|or|because)\b", re.IGNORECASE)


def given_labels(cells: list[str], pattern: re.Pattern[str]) -> set[Label]:
    return {(at, one["clause"], one["function"]) for at, cell in enumerate(cells) for one in pattern.finditer(cell)}


def label(gap: dict[str, Any]) -> Label | None:
    clauses = {"question": "EQ" if gap["embedded"] else "MQ", "free-relative": "EQ", "relative": "RC"}
    clause = clauses.get(gap["construction"])
    is_adjunct = gap["function"] == "adjunct" or gap["filler_word"].lower() in ("where", "why", "how")
    function = "A" if is_adjunct else "S" if gap["function"] == "subject" else "O"
    return (gap["sentence"] - 1, clause, function) if clause else None


def found_labels(lines: list[str], *options: str) -> set[Label]:
    with tempfile.TemporaryDirectory() as folder:
        records = output_lines("gaps", "--json", *options, write_lines(Path(folder) / "sentences", lines))
    return {one for record in records if (one := label(json.loads(record)))}


def letters(sentence: str) -> str:
    return re.sub(r"[\W_]|NULL", "", sentence).lower()


def trees_of(sentences: list[str]) -> list[str]:
    """The table has another order than the treebank, and other spacing, so a tree is found by its letters."""
    folder = DATA / "treebanks/childes"
    trees = dict(zip(map(letters, output_lines("cat", "--words", folder)), output_lines("cat", folder), strict=True))
    return [trees[letters(sentence)] for sentence in sentences]


if __name__ == "__main__":
    with (DATA / "treebanks/childes-gap-labels.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows:
        row["sentence"] = re.sub(r"\s*\*NULL\*", "", row["sentence"]).strip()
    rows = [row for row in rows if not LEFT_OUT.search(row["sentence"])]
    sentences = [row["sentence"] for row in rows]
    gold = given_labels([row["treebank"] for row in rows], TREEBANK_LABEL)
    systems = {
        "gaps, from the text": found_labels(sentences, "--lines", *sys.argv[1:]),
        "the detector": given_labels([row["detector"] for row in rows], DETECTOR_LABEL),
        "gaps, from the trees": found_labels(trees_of(sentences)),
    }
    print(f"{len(rows):,} sentences with {len(gold):,} labels")
    for name, found in systems.items():
        print(f"{name}: F1 {200 * len(found & gold) / (len(found) + len(gold)):.1f}")
