"""Times `conditions detect` on raw text of growing length, and counts the conditions it finds in earlier sentences.

python3 benches/conditions.py target/release/treeform [TEXT_FILE...]
"""

import json
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

SAMPLES = sorted((Path(__file__).parent.parent / "corpora" / "conditions").glob("*.txt"))


def run(program: str, *arguments: str | Path, text: str = "") -> tuple[str, float]:
    """A command's output and its processor time."""

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    command = [program, "conditions", *arguments, "--json", "--threads", "1"]
    output = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True).stdout
    return output, spent() - before


def time_detection(program: str, path: Path) -> None:
    sample = path.read_text(encoding="utf-8")
    # With no breaks and no stops, the whole text is one sentence.
    for shape, unit in [("paragraphs", sample + "\n"), ("one sentence", re.sub(r"[.。\n#]+", " ", sample))]:
        for n_characters in (1_000, 100_000, 1_000_000):
            text = (unit * (n_characters // len(unit) + 1))[:n_characters]
            _, seconds = run(program, "detect", text=text)
            print(f"{path.name}  {shape:12}  {n_characters:9,} characters  {seconds:6.2f} s")


def earlier_links(lines: str, text: str) -> set[tuple[int, int, int]]:
    return {
        (record["event"]["start"], condition["start"], condition["end"])
        for record in map(json.loads, lines.splitlines())
        for condition in record["conditions"]
        if re.search(r"[.。]", text[condition["end"] : record["event"]["start"]])
    }


def score_earlier_sentences(program: str, path: Path) -> None:
    text = path.read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        bare = Path(folder) / path.name
        bare.write_text(text, encoding="utf-8")
        lines = path.with_suffix(".ann").read_text(encoding="utf-8").splitlines(keepends=True)
        bare.with_suffix(".ann").write_text("".join(line for line in lines if "\tEvent " in line), encoding="utf-8")
        found = earlier_links(run(program, "detect", bare)[0], text)
    gold = earlier_links(run(program, "convert", path)[0], text)
    print(
        f"{path.name}  links to earlier sentences: {len(gold)}; {len(found)} found, {len(found & gold)} exactly right"
    )


if __name__ == "__main__":
    for sample_path in SAMPLES:
        score_earlier_sentences(sys.argv[1], sample_path)
    for text_path in map(Path, sys.argv[2:] or SAMPLES):
        time_detection(sys.argv[1], text_path)
