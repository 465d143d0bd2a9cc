"""Scores and times the discourse parser, through its commands.

Usage: python benches/discourse_parser.py [scores] [speed] [threads], with TREEFORM_DATA set. TREEFORM names the binary
(by default the release build) and TREEFORM_DISCOURSE another model. Run `threads` on an idle machine: it alone measures
wall time.
"""

import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

TREEFORM = os.environ.get("TREEFORM", Path(__file__).resolve().parent.parent / "target/release/treeform")
DATA = Path(os.environ["TREEFORM_DATA"]) / "discourse"
SCIDTB, COVID = DATA / "scidtb/dev/gold", DATA / "covid19-dtb/dev"


def treeform(*arguments: str | Path) -> str:
    return subprocess.run([TREEFORM, *arguments], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def units(file: Path) -> list[dict[str, Any]]:
    return json.loads(file.read_text(encoding="utf-8-sig"))["root"][1:]


def sentences(file: Path) -> list[str]:
    text = " ".join(unit["text"] for unit in units(file)).replace("<P>", "")
    return [" ".join(sentence.split()) for sentence in text.split("<S>") if sentence.strip()]


def write_raw(treebank: Path, folder: Path, n_copies: int = 1) -> int:
    """Each abstract as running text, with its punctuation closed up. Returns how many files that makes."""
    files = sorted(treebank.iterdir())
    for copy in range(n_copies):
        (folder / str(copy)).mkdir(parents=True)
        for file in files:
            text = re.sub(r" (?=[,.;:?!%)\]](?!\w))|(?<=[(\[]) ", "", " ".join(sentences(file)))
            (folder / str(copy) / f"{file.stem}.txt").write_text(text, encoding="utf-8")
    return n_copies * len(files)


def report(title: str, gold: Path, test: Path) -> None:
    scores = json.loads(treeform("eval", "discourse", gold, test, "--json"))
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
        treeform("discourse", "parse", gold, *options, "-o", folder / "given")
        report(f"{name}, gold units:", gold, folder / "given")
        if not options:
            report_confidence(gold, folder / "given")

        (folder / "sentences.txt").write_text("\n\n".join("\n".join(sentences(file)) for file in files), "utf-8")
        segmented = treeform("discourse", "segment", "--tokenized", folder / "sentences.txt")
        (folder / "units").mkdir()
        for file, text in zip(files, segmented.split("\n\n"), strict=True):
            (folder / "units" / f"{file.stem}.edu").write_text(text, encoding="utf-8")
        report(f"{name}, gold sentences:", gold, folder / "units")

        write_raw(gold, folder / "raw")
        treeform("discourse", "parse", folder / "raw/0", *options, "-o", folder / "from-raw")
        report(f"{name}, raw text:", gold, folder / "from-raw")


def seconds(*arguments: str | Path) -> tuple[float, float]:
    """The CPU time and the wall time of a whole process."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    treeform(*arguments)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, time.perf_counter() - start


def speed(work: Path) -> None:
    for n_copies in (1, 3):
        n_files = write_raw(SCIDTB, work / f"speed{n_copies}", n_copies)
        cpu, _ = seconds("discourse", "parse", work / f"speed{n_copies}", "--threads", "1")
        print(f"{n_files} abstracts: {cpu:.1f} CPU-seconds, {n_files / cpu:.1f} a CPU-second", flush=True)


def threads(work: Path) -> None:
    n_files = write_raw(SCIDTB, work / "threads")
    for n_threads in ("1", "2"):
        _, wall = seconds("discourse", "parse", work / "threads", "--threads", n_threads)
        print(f"{n_threads} threads: {n_files / wall:.1f} abstracts a second")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for part in sys.argv[1:] or ["scores", "speed"]:
            {"scores": scores, "speed": speed, "threads": threads}[part](Path(scratch))
