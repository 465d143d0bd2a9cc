"""Times `treeform parse` beside spaCy's tagger and parser, on the same tokenised sentences.

Usage: python benches/parser.py [speed] [start] [threads] [long] [memory], after `cargo build --release`, with
TREEFORM_DATA set. Needs spaCy with en_core_web_sm and en_core_web_trf, which conda-forge has. Run `threads` on an idle
machine. `--no-spacy` leaves the peers out, and `--default` and `--fast` name other model files.
"""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

TREEFORM = Path(__file__).resolve().parent.parent / "target/release/treeform"

SPACY = """
import sys, spacy
from spacy.tokens import Doc
nlp = spacy.load(sys.argv[1], exclude=["ner", "lemmatizer", "attribute_ruler", "senter"])
for doc in nlp.pipe(Doc(nlp.vocab, words=line.split()) for line in sys.stdin):
    print([(token.tag_, token.head.i, token.dep_) for token in doc])
"""


@dataclass
class System:
    name: str
    command: list[str]
    # Enough for several seconds of work.
    n_sentences: int


@dataclass
class Cost:
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float


def run(system: System, sentences: list[str], n_threads: int = 1) -> Cost:
    """The cost of a whole process, from its start."""
    limits = dict.fromkeys(["RAYON_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], str(n_threads))
    with tempfile.TemporaryFile() as text, tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as notes:
        text.writelines(f"{sentence}\n".encode() for sentence in sentences)
        text.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(system.command, stdin=text, stdout=output, stderr=notes, env=os.environ | limits)
        _, status, usage = os.wait4(process.pid, 0)
        wall_seconds = time.perf_counter() - start
        output.seek(0)
        notes.seek(0)
        if status != 0 or sum(1 for _ in output) != len(sentences):
            sys.exit(f"{system.name} failed: {notes.read().decode()}")
    return Cost(usage.ru_utime + usage.ru_stime, wall_seconds, usage.ru_maxrss / 1024)


def sample(sentences: list[str], count: int) -> list[str]:
    """Sentences from all over the corpus."""
    return list(itertools.islice(itertools.cycle(sentences[:: max(1, len(sentences) // count)]), count))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["speed", "start", "threads", "long"])
    parser.add_argument("--no-spacy", action="store_true")
    parser.add_argument("--treeform", default=str(TREEFORM))
    parser.add_argument("--default", default="default")
    parser.add_argument("--fast", default="fast")
    args = parser.parse_args()

    treebanks = Path(os.environ["TREEFORM_DATA"]) / "treebanks"

    def read(corpus: str) -> list[str]:
        command = [args.treeform, "cat", "--words", str(treebanks / corpus)]
        lines = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout.splitlines()
        return [line for line in lines if line]

    # None of treeform's models was trained on these sentences.
    news = read("ptb-sample")
    parse = [args.treeform, "parse", "--tokenized", "--to", "json", "--model"]
    default, fast = System("default", [*parse, args.default], 500), System("fast", [*parse, args.fast], len(news))
    large = System("en_core_web_trf", [sys.executable, "-c", SPACY, "en_core_web_trf"], 500)
    small = System("en_core_web_sm", [sys.executable, "-c", SPACY, "en_core_web_sm"], len(news))
    print(f"{len(news)} sentences of {sum(len(line.split()) for line in news) / len(news):.1f} tokens")

    for system in [default, fast] if args.no_spacy else [default, large, fast, small]:
        sentences, figures = sample(news, system.n_sentences), []
        run(system, news[:1])  # Fills the caches.
        first = run(system, news[:1])
        if "start" in args.parts:
            figures.append(f"first result after {first.cpu_seconds:.2f} CPU-s, {first.wall_seconds:.2f} s")
        if "speed" in args.parts:
            cost = run(system, sentences)
            speed = (len(sentences) - 1) / (cost.cpu_seconds - first.cpu_seconds)
            figures.append(f"{speed:.0f} sentences a CPU-second, {cost.peak_megabytes:.0f} MB")
        if "threads" in args.parts:
            one, two = (run(system, sentences * 4, n).wall_seconds - first.wall_seconds for n in (1, 2))
            figures.append(
                f"{4 * len(sentences) / two:.0f} sentences a second on two threads, {one / two:.2f} times one"
            )
        if "long" in args.parts and system in (default, fast):
            long = [line for line in read("craft") if 135 <= len(line.split()) <= 165][:10]
            seconds = max(run(system, [line]).cpu_seconds for line in long)
            figures.append(
                f"the slowest of {len(long)} sentences of about 150 words {seconds:.2f} CPU-s with the start"
            )
        if "memory" in args.parts and system is fast:
            mixed = read("craft") + read("genia")
            for count in (10_000, 100_000, 1_000_000):
                figures.append(f"{run(system, sample(mixed, count), 2).peak_megabytes:.0f} MB for {count} sentences")
        print(f"{system.name}: {'; '.join(figures)}", flush=True)


if __name__ == "__main__":
    main()
