"""Scores the discourse model on development data: python benches/discourse_scores.py [PART...].

The parts are gum, scidtb, covid19, genia and disrpt. TREEFORM_DISCOURSE names a model other than the built-in one.
"""

import json
import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from timing import DATA, output

SCIDTB, GUM, DISRPT = DATA / "discourse/scidtb/dev/gold", DATA / "gum/dev", DATA / "disrpt-gum"
# Every fifth abstract of these is held out of training.
BIOMEDICAL = {"covid19": DATA / "discourse/covid19-dtb/dev", "genia": DATA / "discourse/genia-dtb-examples"}


def units(file: Path) -> list[dict[str, Any]]:
    return json.loads(file.read_text(encoding="utf-8-sig"))["root"][1:]


def sentences(file: Path) -> list[str]:
    text = " ".join(unit["text"] for unit in units(file)).replace("<P>", "")
    return [" ".join(sentence.split()) for sentence in text.split("<S>") if sentence.strip()]


def write_raw(treebank: Path, folder: Path) -> None:
    """Each abstract as running text, with its punctuation closed up."""
    folder.mkdir()
    for file in treebank.iterdir():
        text = re.sub(r" (?=[,.;:?!%)\]](?!\w))|(?<=[(\[]) ", "", " ".join(sentences(file)))
        (folder / f"{file.stem}.txt").write_text(text, encoding="utf-8")


def write_raw_gum(folder: Path, paragraph_break: str) -> None:
    folder.mkdir()
    for file in (GUM / "dep").iterdir():
        paragraphs = re.split(r"(?m)^# newpar$", file.read_text("utf-8"))
        text = paragraph_break.join(" ".join(re.findall(r"(?m)^# text = (.*)", part)) for part in paragraphs)
        (folder / f"{file.stem}.txt").write_text(text.strip(), encoding="utf-8")


def report(title: str, gold: Path, test: Path, *options: str) -> None:
    scores = json.loads(output("eval", "discourse", gold, test, "--json", *options))
    figures = {"segmentation": scores["segmentation"]["f1"]} | {key: scores.get(key) for key in ("uas", "las")}
    figures |= scores.get("original_parseval", {}).get("micro", {})
    print(title, *(f"{key} {value:.2f}" for key, value in figures.items() if value is not None), sep="  ", flush=True)


def report_confidence(judged: list[tuple[float, bool]]) -> None:
    for low, high in [(0, 0.5), (0.5, 0.8), (0.8, 1.01)]:
        band = [is_right for confidence, is_right in judged if low <= confidence < high]
        print(f"  confidence from {low}: {len(band)}, {100 * sum(band) / max(len(band), 1):.1f}% right")


def report_arcs(gold: Path, parsed: Path) -> None:
    pairs = (pair for file in gold.iterdir() for pair in zip(units(file), units(parsed / file.name), strict=True))
    report_confidence(
        [(b["confidence"], (a["parent"], a["relation"]) == (b["parent"], b["relation"])) for a, b in pairs]
    )


def abstracts(name: str, gold: Path, folder: Path) -> None:
    scheme, files = ["--scheme", "genia15" if name == "genia" else name], sorted(gold.iterdir())
    output("discourse", "parse", gold, *scheme, "-o", folder / "given")
    report(f"{name}, gold units:", gold, folder / "given")
    report_arcs(gold, folder / "given")

    (folder / "sentences.txt").write_text("\n\n".join("\n".join(sentences(file)) for file in files), "utf-8")
    segmented = output("discourse", "segment", "--tokenized", *scheme, folder / "sentences.txt")
    (folder / "units").mkdir()
    for file, text in zip(files, segmented.split("\n\n"), strict=True):
        (folder / "units" / f"{file.stem}.edu").write_text(text, encoding="utf-8")
    report(f"{name}, gold sentences:", gold, folder / "units")

    write_raw(gold, folder / "raw")
    output("discourse", "parse", folder / "raw", *scheme, "-o", folder / "from-raw")
    report(f"{name}, raw text:", gold, folder / "from-raw")


def gum(folder: Path) -> None:
    write_raw_gum(folder / "raw text", "\n\n")
    write_raw_gum(folder / "raw text without paragraphs", " ")
    for number, given in enumerate([GUM / "rsd", *sorted(folder.iterdir())]):
        output("discourse", "parse", given, "--to", "rsd", "-o", folder / str(number))
        report(f"gum, {given.name}:", GUM / "rsd", folder / str(number), "--coarse")


def marked_spans(table: str) -> set[tuple[int, int]]:
    """The spans that a table of tokens marks, by their first and last rows."""
    marks = re.findall(r"(?m)^\d+\t.*\t\w+=([BIO])\S*$", table)
    return {match.span() for match in re.finditer("BI*", "".join(marks))}


def disrpt(folder: Path) -> None:
    # GUM's texts from Reddit are only underscores in these files.
    def readable(file: Path, part: str) -> Path:
        text = re.sub(part, "", file.read_text("utf-8"))
        (folder / file.name).write_text(text, "utf-8")
        return folder / file.name

    for file in [*sorted(DISRPT.glob("*.rels")), DATA / "discourse/disrpt2025/eng.dep.scidtb_dev.rels"]:
        table = readable(file, r"(?m)^GUM_reddit.*\n")
        rows = [line.split("\t") for line in table.read_text("utf-8").splitlines()]
        records = map(json.loads, output("discourse", "label", "--json", table).splitlines())
        judged = [
            (own["confidence"], own["label"] == rows[own["line"] - 1][-1], rows[own["line"] - 1][-3]) for own in records
        ]
        for kind in ["", *sorted({kind for *_, kind in judged})]:
            hits = [is_right for _, is_right, own in judged if kind in ("", own)]
            print(
                f"{file.stem} {kind}: accuracy {100 * sum(hits) / len(hits):.2f} on {len(hits)} of {len(rows) - 1} rows"
            )
        report_confidence([(confidence, is_right) for confidence, is_right, _ in judged])

    tables = [DISRPT / "eng.pdtb.gum_dev.tok", DATA / "discourse/disrpt2025/eng.dep.scidtb_dev.tok"]
    for command, file in zip(["connectives", "segment"], tables, strict=True):
        table = readable(file, r"# newdoc id = GUM_reddit.*\n(.+\n)+\n?")
        gold, found = marked_spans(table.read_text("utf-8")), marked_spans(output("discourse", command, table))
        print(f"{file.stem}, {command}: F1 {200 * len(gold & found) / (len(gold) + len(found)):.2f}", flush=True)


def score(part: str, folder: Path) -> None:
    if part in BIOMEDICAL:
        (folder / "gold").mkdir()
        for file in sorted(BIOMEDICAL[part].glob("*.dep"))[4::5]:
            shutil.copyfile(file, folder / "gold" / file.name)
        abstracts(part, folder / "gold", folder)
    elif part == "scidtb":
        abstracts(part, SCIDTB, folder)
    else:
        {"gum": gum, "disrpt": disrpt}[part](folder)


if __name__ == "__main__":
    for part in sys.argv[1:] or ["gum", "scidtb", *BIOMEDICAL, "disrpt"]:
        with tempfile.TemporaryDirectory() as scratch:
            score(part, Path(scratch))
