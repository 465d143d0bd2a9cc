"""Times the whole study of tense shifts on GUM beside PyPI's `conllu` merely reading the same syntax.

Usage: python benches/tense.py, after `cargo build --release`, with TREEFORM_DATA set and conllu installed.
"""

import os
import resource
import subprocess
import time
from pathlib import Path

import conllu

TREEFORM = Path(__file__).resolve().parent.parent / "target/release/treeform"
RUNS = 5


def treeform_seconds(*arguments: str | Path) -> float:
    """CPU time of the whole process, with its default threads."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([TREEFORM, *arguments], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def conllu_seconds(files: list[Path]) -> float:
    """CPU time without Python's start and imports."""
    start = time.process_time()
    for file in files:
        conllu.parse(file.read_text(encoding="utf-8"))
    return time.process_time() - start


def compare(folder: Path) -> None:
    files = sorted(folder.rglob("*.conllu"))
    theirs = min(conllu_seconds(files) for _ in range(RUNS))
    print(f"{folder.name}: {len(files)} documents, conllu reads them in {theirs:.3f} s")
    jobs: dict[str, list[str | Path]] = {
        "tense shifts": ["tense", "shifts", folder],
        "tense shifts --to html": ["tense", "shifts", "--to", "html", folder],
        "tense --json": ["tense", "--json", *files],
    }
    for name, arguments in jobs.items():
        ours = min(treeform_seconds(*arguments) for _ in range(RUNS))
        print(f"  {name}: {ours:.3f} s, ratio {theirs / ours:.1f}")


if __name__ == "__main__":
    gum = Path(os.environ["TREEFORM_DATA"]) / "gum"
    compare(gum / "dev")
    compare(gum)
