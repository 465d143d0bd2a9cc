"""The treebank commands beside NLTK and evalb."""

import os
import random
import re
import shutil
import sys
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from statistics import geometric_mean

from timing import (
    DATA,
    ROOT,
    Command,
    Cost,
    Table,
    duration,
    on_one_and_two,
    output_lines,
    ratio,
    side_by_side,
    write_lines,
)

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

    def row(name: str, commands: list[Command], peers: Callable[[Command], list[Command]]) -> list[str]:
        rounds = [side_by_side(*on_one_and_two(*command, file), *peers(command), min_runs=3) for command in commands]
        one, two, *theirs = (
            Cost(geometric_mean(run.cpu for run in runs), geometric_mean(run.wall for run in runs))
            for runs in zip(*rounds, strict=True)
        )
        compared = [duration(theirs[0].cpu), ratio(theirs[0].cpu, one.cpu)] if theirs else ["", ""]
        return [name, duration(one.cpu), *compared, ratio(one.wall, two.wall)]

    def nltk(_: Command) -> list[Command]:
        return [[sys.executable, "-c", NLTK, file]]

    def earlier(command: Command) -> list[Command]:
        return [[EARLIER, *command, file, "--threads", "1"]] if EARLIER else []

    tuned = (DATA / "tregex/bench-patterns.txt").read_text(encoding="utf-8").splitlines()
    yield ["Task", "Time", "Peer's time", "Ratio", "Two threads"]
    for name, patterns in ("eight patterns used in tuning", tuned), ("eight other patterns", FURTHER_PATTERNS):
        yield row(f"`grep --count`, {name}", [["grep", "--count", pattern] for pattern in patterns], earlier)
        yield row(f"`grep`, {name}", [["grep", pattern] for pattern in patterns], earlier)
    yield row("`cat`", [["cat"]], nltk)
    yield row("`rewrite`, a Tsurgeon script of five rules", [["rewrite", DATA / "tregex/bench-script.ts"]], nltk)
    yield row("`convert`", [["convert"]], nltk)
    yield row("`convert --to ud`", [["convert", "--to", "ud"]], nltk)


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
    peers: list[Command] = [["evalb", *inputs]] if shutil.which("evalb") else []
    one, two, *theirs = side_by_side(*on_one_and_two("eval", "brackets", *inputs), *peers)
    yield ["Scorer", "Time", "evalb ÷ treeform", "Two threads"]
    evalb = theirs[0].cpu if theirs else None
    yield ["evalb", duration(evalb) if evalb else "not installed", "", ""]
    yield ["`eval brackets`", duration(one.cpu), ratio(evalb, one.cpu) if evalb else "", ratio(one.wall, two.wall)]
