"""Scores the discourse parser on development data. TREEFORM_DISCOURSE names a model other than the built-in one."""

import json
import re
import tempfile
from pathlib import Path
from typing import Any

from timing import DATA, output

SCIDTB, COVID = DATA / "discourse/scidtb/dev/gold", DATA / "discourse/covid19-dtb/dev"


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


def report(title: str, gold: Path, test: Path) -> None:
    scores = json.loads(output("eval", "discourse", gold, test, "--json"))
    trees = [f"{key} {scores[key]:.2f} {scores[key + '_interval']}" for key in ("uas", "las") if key in scores]
    print(title, f"segmentation {scores['segmentation']['f1']:.2f}", *trees, sep="  ", flush=True)


def report_confidence(gold: Path, parsed: Path) -> None:
    arcs = [
        (own["confidence"], (own["parent"], own["relation"]) == (right["parent"], right["relation"]))
        for file in gold.iterdir()
        for right, own in zip(units(file), units(parsed / file.name), strict=True)
    ]
    for low, high in [(0, 0.5), (0.5, 0.8), (0.8, 1.01)]:
        band = [is_right for confidence, is_right in arcs if low <= confidence < high]
        print(f"confidence from {low}: {len(band)} arcs, {100 * sum(band) / max(len(band), 1):.1f}% right")


def scores(work: Path) -> None:
    for name, gold, options in [("scidtb", SCIDTB, []), ("covid19", COVID, ["--scheme", "covid19"])]:
        folder, files = work / name, sorted(gold.iterdir())
        output("discourse", "parse", gold, *options, "-o", folder / "given")
        report(f"{name}, gold units:", gold, folder / "given")
        if not options:
            report_confidence(gold, folder / "given")

        (folder / "sentences.txt").write_text("\n\n".join("\n".join(sentences(file)) for file in files), "utf-8")
        segmented = output("discourse", "segment", "--tokenized", folder / "sentences.txt")
        (folder / "units").mkdir()
        for file, text in zip(files, segmented.split("\n\n"), strict=True):
            (folder / "units" / f"{file.stem}.edu").write_text(text, encoding="utf-8")
        report(f"{name}, gold sentences:", gold, folder / "units")

        write_raw(gold, folder / "raw")
        output("discourse", "parse", folder / "raw", *options, "-o", folder / "from-raw")
        report(f"{name}, raw text:", gold, folder / "from-raw")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        scores(Path(scratch))
