"""Recall of gaps by their depth, parasitic gaps, and false gaps in twins, on model-written sentences.

Neither these templates nor their lists of words are those of `grammars/training`.
Usage: python3 benches/depth.py TREEFORM MODEL [SENTENCES A CELL]
"""

# ruff: noqa: SIM905
import json
import random
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

NAMES = "Priya Omar Ingrid Mateo Hannah Victor Yuki Leon Grace Dmitri".split()
ROLES = "architect librarian plumber violinist accountant chef coroner florist diplomat janitor surgeon tenant".split()
THINGS = "vase manuscript bicycle recipe parcel statue contract lantern necklace tractor poem blanket".split()
BRIDGES = "said thought claimed believed remarked reported suspected heard insisted assumed whispered revealed".split()
# The past and the gerund.
ON_THINGS = [
    verb.split("/")
    for verb in "stole/stealing repaired/repairing bought/buying hid/hiding inspected/inspecting sold/selling "
    "dropped/dropping photographed/photographing borrowed/borrowing ruined/ruining".split()
]
ON_PEOPLE = "insulted hired admired interviewed betrayed rescued".split()
STRANDING = ["complained about", "paid for", "tripped over", "wrote a letter about", "argued about", "stared at"]
INTRANSITIVES = "laughed resigned fainted arrived apologized ate sang won".split()
ENDINGS = ["", "", "on Thursday", "this morning", "in the spring", "after the concert"]
DEPTHS = [0, 1, 2, 3, 4, 8, 12]


@dataclass
class Item:
    """In `text` the filler is marked with ^, and each word that must have it as an argument with * or, as subject, +."""

    cell: str
    text: str

    def words(self) -> list[str]:
        return [word.lstrip("^*+") for word in self.text.split()]

    def marked(self, marks: str) -> list[int]:
        return [index for index, word in enumerate(self.text.split()) if word[0] in marks]


def someone() -> str:
    return random.choice([random.choice(NAMES), f"{random.choice(['the', 'the', 'our'])} {random.choice(ROLES)}"])


def bridges(depth: int, subject_is_gap: bool) -> str:
    share_of_that = random.choice([1, 0.5])
    that = [" that" * (random.random() < share_of_that) for _ in range(depth)]
    if subject_is_gap and that:
        that[-1] = ""
    return " ".join(f"{someone()} {random.choice(BRIDGES)}{word}" for word in that)


def frame(clause: str, is_person: bool, depth: int) -> str:
    noun, pronoun = (random.choice(ROLES), "who") if is_person else (random.choice(THINGS), "what")
    frames = [
        f"Nobody recalls {random.choice([f'^{pronoun}', f'which ^{noun}'])} {clause} .",
        f"Here is the ^{noun} that {clause} .",
        f"The ^{noun} that {clause} has vanished .",
        f"It was the ^{noun} that {clause} .",
    ]
    if depth > 0:
        words = clause.split()
        rest = " ".join(words[next(index for index, word in enumerate(words) if word in BRIDGES) + 1 :])
        filler = random.choice([f"^{pronoun.title()}", f"Which ^{noun}"])
        frames += 2 * [f"{filler} did {someone()} {random.choice(['say', 'think', 'claim', 'hear'])} {rest} ?"]
    return random.choice(frames)


def items(n_each: int) -> Iterator[Item]:
    for _ in range(n_each):
        for depth in DEPTHS:
            verb, ending, is_person = random.choice(ON_THINGS)[0], random.choice(ENDINGS), random.random() < 0.3
            host = random.choice(ON_PEOPLE) if is_person else verb
            yield Item(
                f"object {depth}", frame(f"{bridges(depth, False)} {someone()} *{host} {ending}", is_person, depth)
            )
            clause = f"{bridges(depth, True)} +{verb} the {random.choice(THINGS)} {ending}"
            yield Item(f"subject {depth}", frame(clause, True, depth))
            stranded = " *".join(random.choice(STRANDING).rsplit(" ", 1))
            yield Item(
                f"stranded {depth}", frame(f"{bridges(depth, False)} {someone()} {stranded} {ending}", False, depth)
            )
            whole = random.choice([f"*{verb} the {random.choice(THINGS)}", f"*{random.choice(INTRANSITIVES)}"])
            rest = f"{bridges(depth, False)} {someone()} {whole} {ending}"
            twins = [
                f"Nobody recalls whether {rest} .",
                f"Who revealed that {rest} ?",
                f"The allegation that {rest} is false .",
            ]
            yield Item(f"twin {depth}", random.choice([*twins, f"Here is the tenant who insisted that {rest} ."]))
        for cell in "parasitic adjunct", "parasitic adjunct", "twin parasitic":
            (first, _), (second, gerund) = random.sample(ON_THINGS, 2)
            adjunct = random.choice(
                [f"{word} *{gerund}" for word in ("without", "before", "after")] + [f"after Leon *{second}"]
            )
            clause = f"{someone()} {first} {adjunct} the box" if "twin" in cell else f"{someone()} *{first} {adjunct}"
            depth = random.choice([0, 1])
            yield Item(cell, frame(f"{bridges(depth, False)} {clause} {random.choice(ENDINGS)}", False, depth))
        subject = random.choice(
            ["the gossip *about", "close allies *of", "Omar 's talking *to", "the campaign to *dismiss"]
        )
        verb = random.choice(["upset", "embarrassed", "ruined", "surprised"])
        yield Item("parasitic subject", frame(f"{subject} *{verb} {random.choice(ENDINGS)}", True, 0))


def is_counted(item: Item, arcs: list[dict]) -> bool:
    """Whether all of an item's gaps are found, or a twin's marked word is given one."""
    if item.cell.startswith("twin"):
        hosts = item.marked("*")
        return any(arc["head"] in hosts and "construction" in arc and arc["dependent"] < arc["head"] for arc in arcs)
    found = {(arc["head"], arc["label"] == 1) for arc in arcs if arc["dependent"] in item.marked("^") and arc["label"]}
    return all((host, mark == "+") in found for mark in "*+" for host in item.marked(mark))


def main(treeform: str, model: str, n_each: str = "100") -> None:
    random.seed(1)
    all_items = list(items(int(n_each)))
    text = "".join(" ".join(item.words()) + "\n" for item in all_items)
    command = [treeform, "parse", "--tokenized", "--json", "--model", model]
    lines = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    cells = defaultdict(list)
    for item, line in zip(all_items, lines, strict=True):
        cells[item.cell].append(is_counted(item, json.loads(line)["arcs"]))
        if cells[item.cell][-1] == item.cell.startswith("twin"):
            print(f"{item.cell}: {item.text}", file=sys.stderr)
    percents = {cell: f"{100 * sum(results) / len(results):.0f}" for cell, results in cells.items()}
    print("depth", *DEPTHS, sep="\t")
    for kind in "object", "subject", "stranded", "twin":
        print(kind, *(percents.pop(f"{kind} {depth}") for depth in DEPTHS), sep="\t")
    for cell, percent in percents.items():
        print(cell, percent, sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
