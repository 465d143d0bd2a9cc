"""The treebank commands beside NLTK and evalb."""

import os
import random
import re
import shutil
import statistics
import sys
from itertools import cycle, islice
from pathlib import Path

from timing import DATA, ROOT, Command, Table, cost, duration, output_lines, process_cost, ratio, write_lines

NLTK = "import sys, nltk\nfor line in open(sys.argv[1]): print(nltk.Tree.fromstring(line).pformat(margin=10**9))"
EARLIER = os.environ.get("TREEFORM_EARLIER")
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


def trees() -> list[str]:
    lines = output_lines("cat", DATA / "treebanks/masc", DATA / "treebanks/genia")
    return [line for line in lines if "\\)" not in line]  # NLTK takes that for an escaped bracket.


def beside_nltk(scratch: Path) -> Table:
    file = write_lines(scratch / "trees.mrg", islice(cycle(trees()), 50_000))
    nltk = process_cost([sys.executable, "-c", NLTK, file]).cpu

    def row(name: str, commands: list[Command], prints_every_tree: bool = True) -> list[str]:
        one, two = ([cost(*command, file, threads=n) for command in commands] for n in (1, 2))
        cpu = statistics.geometric_mean(run.cpu for run in one)
        walls = (statistics.geometric_mean(run.wall for run in runs) for runs in (one, two))
        to_nltk = ratio(nltk, cpu) if prints_every_tree else ""
        return [name, duration(cpu), to_nltk, ratio(*walls), to_earlier(commands, cpu)]

    def to_earlier(commands: list[Command], cpu: float) -> str:
        if not EARLIER or commands[0][0] != "grep":
            return ""
        runs = (process_cost([EARLIER, *command, file, "--threads", "1"]) for command in commands)
        return ratio(statistics.geometric_mean(run.cpu for run in runs), cpu)

    tuned = (DATA / "tregex/bench-patterns.txt").read_text(encoding="utf-8").splitlines()
    yield ["Task", "Time", "NLTK ÷ treeform", "Two threads", "0.1.0 ÷ treeform"]
    yield ["NLTK, only reading and printing", duration(nltk), "", "", ""]
    for name, patterns in ("eight patterns used in tuning", tuned), ("eight other patterns", FURTHER_PATTERNS):
        yield row(f"`grep --count`, {name}", [["grep", "--count", pattern] for pattern in patterns], False)
        yield row(f"`grep`, {name}", [["grep", pattern] for pattern in patterns], False)
    yield row("`cat`", [["cat"]])
    yield row("`rewrite`, a Tsurgeon script of five rules", [["rewrite", DATA / "tregex/bench-script.ts"]])
    yield row("`convert`", [["convert"]])
    yield row("`convert --to ud`", [["convert", "--to", "ud"]])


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


def beside_evalb(scratch: Path) -> Table:
    lines, rng = list(islice(cycle(filter(suits_evalb, trees())), 20_000)), random.Random(0)
    gold = write_lines(scratch / "gold.mrg", lines)
    test = write_lines(scratch / "test.mrg", (with_mistakes(line, rng) for line in lines))
    inputs: Command = ["-p", ROOT / "grammars/collins.prm", gold, test]
    one, two = (cost("eval", "brackets", *inputs, threads=n) for n in (1, 2))
    yield ["Scorer", "Time", "evalb ÷ treeform", "Two threads"]
    evalb = process_cost(["evalb", *inputs]).cpu if shutil.which("evalb") else None
    yield ["evalb", duration(evalb) if evalb else "not installed", "", ""]
    yield ["`eval brackets`", duration(one.cpu), ratio(evalb, one.cpu) if evalb else "", ratio(one.wall, two.wall)]
