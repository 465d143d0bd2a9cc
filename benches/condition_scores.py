"""Counts the conditions that `conditions detect` finds in earlier sentences of the samples."""

import json
import re
import tempfile
from pathlib import Path

from timing import ROOT, output


def earlier_links(lines: str, text: str) -> set[tuple[int, int, int]]:
    return {
        (record["event"]["start"], condition["start"], condition["end"])
        for record in map(json.loads, lines.splitlines())
        for condition in record["conditions"]
        if re.search(r"[.。]", text[condition["end"] : record["event"]["start"]])
    }


def score_earlier_sentences(path: Path) -> None:
    text = path.read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        bare = Path(folder) / path.name
        bare.write_text(text, encoding="utf-8")
        lines = path.with_suffix(".ann").read_text(encoding="utf-8").splitlines(keepends=True)
        bare.with_suffix(".ann").write_text("".join(line for line in lines if "\tEvent " in line), encoding="utf-8")
        found = earlier_links(output("conditions", "detect", "--json", bare), text)
    gold = earlier_links(output("conditions", "convert", "--json", path), text)
    print(
        f"{path.name}  links to earlier sentences: {len(gold)}; {len(found)} found, {len(found & gold)} exactly right"
    )


if __name__ == "__main__":
    for sample in sorted(ROOT.glob("corpora/conditions/*.txt")):
        score_earlier_sentences(sample)
