"""Lays out the discourse model's training data: python models/discourse-data.py DATA OUT.

It holds out every fifth biomedical abstract, and turns GUM's layers into DISRPT's files for pairs and connectives.
"""

import re
import shutil
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

SCHEMES = Path(__file__).parent.parent / "grammars/discourse"
HEADER = (
    "doc unit1_toks unit2_toks unit1_txt unit2_txt s1_toks s2_toks unit1_sent unit2_sent dir rel_type orig_label label"
)
# The genres that the starting model has seen.
SEEN = {"academic", "bio", "court", "interview", "news", "voyage"}


class Document:
    def __init__(self, rsd: Path) -> None:
        self.name = rsd.stem
        self.rows = [line.split("\t") for line in rsd.read_text("utf-8").splitlines() if line]
        self.words, self.sentences, self.units = [""], [""], [[]]
        for row in self.rows:
            words = row[1].split(" ")
            self.units.append(list(range(len(self.words), len(self.words) + len(words))))
            self.words += words
            self.sentences += re.findall(r"\bsid=(\d+)", row[5]) * len(words)

    def cells(self, tokens: list[int]) -> tuple[str, str]:
        runs: list[list[int]] = []
        for token in tokens:
            if not runs or runs[-1][-1] + 1 < token:
                runs.append([])
            runs[-1].append(token)
        ranges = ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
        return ranges, " <*> ".join(" ".join(self.words[token] for token in run) for run in runs)

    def around(self, tokens: list[int]) -> list[int]:
        sentences = {self.sentences[token] for token in tokens}
        return [token for token, sentence in enumerate(self.sentences) if sentence in sentences]

    def row(self, head: list[int], dependent: list[int], kind: str, own: str, shared: str) -> str:
        ends = sorted([head, dependent])
        units, sentences = zip(*map(self.cells, ends), strict=True), map(self.cells, map(self.around, ends))
        columns = [cell for pair in (*units, *zip(*sentences, strict=True)) for cell in pair]
        return "\t".join([self.name, *columns, "1<2" if head == ends[0] else "1>2", kind, own, shared])


def shared_labels(scheme: str) -> dict[str, str]:
    relations = tomllib.loads((SCHEMES / f"{scheme}.toml").read_text("utf-8"))["relations"]
    return {relation["name"].lower(): relation["disrpt"] for relation in relations if "disrpt" in relation}


def rst_rows(document: Document, shared: dict[str, str]) -> Iterator[str]:
    wholes = list(range(len(document.units)))
    for unit, row in enumerate(document.rows, 1):
        if row[7].startswith("same-unit"):
            wholes[unit] = wholes[int(row[6])]

    def tokens(unit: int) -> list[int]:
        return [token for part, whole in enumerate(wholes) if whole == wholes[unit] for token in document.units[part]]

    for unit, row in enumerate(document.rows, 1):
        head, relation = int(row[6]), row[7][:-2]
        if relation in shared and wholes[head] != wholes[unit]:
            kind = "explicit" if re.search(r"(^|;)(dm|orphan)-", row[9]) else "implicit"
            yield document.row(tokens(head), tokens(unit), kind, relation, shared[relation])


def numbers(ranges: str) -> list[int]:
    ends = [[int(end) for end in part.split("-")] for part in ranges.split(",") if part not in ("", "_")]
    return [token for part in ends for token in range(part[0], part[-1] + 1)]


def pdtb_relations(file: Path) -> Iterator[tuple[str, str, list[int], list[int], list[int]]]:
    """The kind, the sense, the connective and the two arguments of each line."""
    for line in file.read_text("utf-8").splitlines():
        fields = line.split("|")
        connective, first, second = map(numbers, fields[32].split(";")[1:])
        yield fields[0].lower(), fields[8].lower(), connective, first, second


def pdtb_rows(document: Document, file: Path, shared: dict[str, str]) -> Iterator[str]:
    for kind, sense, connective, first, second in pdtb_relations(file):
        label = shared.get(".".join(sense.split(".")[:2]))
        if label and first and second:
            # In DISRPT's files an argument includes its connective, and `1>2` marks the senses that are named after Arg1.
            inner = {token for token in connective if first[0] < token < first[-1] and connective[-1] + 1 not in second}
            first, second = sorted({*first, *inner}), sorted({*second, *connective} - {*first, *inner})
            ends = sorted([first, second], reverse="arg1-as" in sense)
            yield document.row(*ends, kind, sense, label)


def connective_lines(document: Document, file: Path) -> Iterator[str]:
    marks = ["O"] * len(document.words)
    for kind, _, connective, _, _ in pdtb_relations(file):
        for token in connective if kind == "explicit" else []:
            marks[token] = "I-conn" if token - 1 in connective else "B-conn"
    yield f"# newdoc id = {document.name}"
    for token in range(1, len(marks)):
        yield "\t".join([str(token), document.words[token], *"_______", f"Conn={marks[token]}"])
    yield ""


def write_disrpt(gum: Path, out: Path) -> None:
    erst, pdtb, connectives = [HEADER.replace(" ", "\t")], [HEADER.replace(" ", "\t")], []
    for document in map(Document, sorted((gum / "rsd").iterdir())):
        erst += rst_rows(document, shared_labels("gum"))
        pdtb += pdtb_rows(document, gum / "pdtb/gold" / document.name, shared_labels("pdtb"))
        connectives += connective_lines(document, gum / "pdtb/gold" / document.name)
    for name, lines in [("erst.gum_{}.rels", erst), ("pdtb.gum_{}.rels", pdtb), ("pdtb.gum_{}.tok", connectives)]:
        (out / f"eng.{name.format(gum.name)}").write_text("\n".join(lines) + "\n", "utf-8")


def copy(file: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(file, folder / file.name)


if __name__ == "__main__":
    data, out = map(Path, sys.argv[1:])
    for file in (data / "gum/train/rsd").iterdir():
        copy(file, out / ("gum-seen" if file.name.split("_")[1] in SEEN else "gum-new"))
    for name, folder in [("covid19", "covid19-dtb/dev"), ("genia", "genia-dtb-examples")]:
        for number, file in enumerate(sorted((data / "discourse" / folder).glob("*.dep")), 1):
            copy(file, out / (name if number % 5 else f"{name}-held-out"))
    write_disrpt(data / "gum/train", out)
