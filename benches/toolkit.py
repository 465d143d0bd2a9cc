"""Times grep, rewrite, convert and eval brackets beside NLTK and evalb, in one run.

    python benches/toolkit.py --evalb path/to/evalb

It needs `nltk`, a release build, and the corpora under TREEFORM_DATA. Times are the least of several runs of the whole
process. `--threads` adds wall-clock ratios between one and two threads, which need an idle machine.
"""

import argparse
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NLTK = "import sys, nltk\nfor line in open(sys.argv[1]): print(nltk.Tree.fromstring(line).pformat(margin=10**9))"
# Never used to tune the matcher.
FURTHER_PATTERNS = [
    "@PP < (IN < of) > @NP",
    "/^S/ < (/SBJ/ < PRP) < (VP << MD)",
    "__ < (__=a $+ (CC $+ ~a))",
    "/ing$/ > VBG",
    "@NP !<< DT <- /^NNS?$/",
    "MD .. (VB , RB)",
    "@SBAR <<# /(?i)^that$/",
    "@VP <... { TO ; VP }",
]

Command = list[str | Path]


@dataclass
class Cost:
    cpu: float
    wall: float


def measure(command: Command, runs: int) -> Cost:
    costs = []
    for _ in range(runs):
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit(f"failed: {command}")
        costs.append(Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start))
    return Cost(min(cost.cpu for cost in costs), min(cost.wall for cost in costs))


def suits_evalb(line: str) -> bool:
    """evalb has fixed buffers, and cannot read a word that has sisters."""
    tagged = re.findall(r"\(([^ ()]+) ([^ ()]{1,90})\)", line)
    is_plain = len(tagged) == len(re.findall(r" [^ ()]", line)) and " )" not in line
    return is_plain and len(line.encode()) < 2000 and line.count("(") - len(tagged) < 150


def with_mistakes(line: str, rng: random.Random) -> str:
    """Relabels, removes and regroups phrases, as a parser might."""
    line = re.sub(r"\(PP(?= \()", lambda found: "(NP" if rng.random() < 0.3 else found[0], line)
    word = r"\([^ ()]+ [^ ()]+\)"
    line = re.sub(rf"\(NP ({word} {word})\)", lambda found: found[rng.random() < 0.3], line)
    regroup = rf"({word}) \(NP ({word}) ({word})\)"
    return re.sub(regroup, lambda at: f"(NP {at[1]} {at[2]}) {at[3]}" if rng.random() < 0.3 else at[0], line)


def write_lines(path: Path, lines: list[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--treeform", type=Path, default=ROOT / "target/release/treeform")
    parser.add_argument("--evalb", type=Path, help="evalb, built with -O2")
    parser.add_argument("--corpora", nargs="+", default=["masc", "genia"], help="under TREEFORM_DATA/treebanks")
    parser.add_argument("--trees", type=int, default=50_000)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--threads", action="store_true")
    args = parser.parse_args()
    data = Path(os.environ["TREEFORM_DATA"])
    folders = [data / "treebanks" / name for name in args.corpora]
    corpus = subprocess.check_output([args.treeform, "cat", *folders], encoding="utf-8").split("\n")[:-1]
    corpus = [line for line in corpus if "\\)" not in line]  # NLTK takes that for an escaped bracket.

    def row(name: str, arguments: Command, peer: str, peer_cpu: float) -> float:
        cpu = measure([args.treeform, *arguments], args.runs).cpu
        report = f"{cpu:8.3f} s {peer_cpu / cpu:7.1f} x {peer:5}"
        if args.threads:
            one, two = (measure([args.treeform, *arguments, "--threads", n], args.runs).wall for n in "12")
            report += f" {one / two:5.2f} x on two threads"
        print(f"{report}  {name}", flush=True)
        return peer_cpu / cpu

    with tempfile.TemporaryDirectory() as folder:
        trees = write_lines(Path(folder, "trees.mrg"), list(islice(cycle(corpus), args.trees)))
        nltk = measure([sys.executable, "-c", NLTK, trees], 1).cpu
        print(f"{args.trees} trees, {trees.stat().st_size / 1e6:.1f} MB; NLTK reads and prints them in {nltk:.2f} s")
        for patterns in (data / "tregex/bench-patterns.txt").read_text().splitlines(), FURTHER_PATTERNS:
            ratios = [row(pattern, ["grep", "--count", pattern, trees], "NLTK", nltk) for pattern in patterns]
            print(f"{statistics.geometric_mean(ratios):18.1f} x NLTK   geometric mean")
        for arguments in ["cat"], ["stats"], ["rewrite", str(data / "tregex/bench-script.ts")], ["convert"]:
            if subprocess.run([args.treeform, "help", arguments[0]], capture_output=True, check=False).returncode == 0:
                row(arguments[0], [*arguments, trees], "NLTK", nltk)
        if args.evalb:
            lines, rng = list(islice(cycle(filter(suits_evalb, corpus)), args.trees * 2 // 5)), random.Random(0)
            gold = write_lines(Path(folder, "gold.mrg"), lines)
            test = write_lines(Path(folder, "test.mrg"), [with_mistakes(line, rng) for line in lines])
            inputs: Command = ["-p", ROOT / "grammars/collins.prm", gold, test]
            evalb = measure([args.evalb, *inputs], args.runs).cpu
            print(f"evalb scores {len(lines)} pairs in {evalb:.3f} s")
            row("eval brackets", ["eval", "brackets", *inputs], "evalb", evalb)


if __name__ == "__main__":
    main()
