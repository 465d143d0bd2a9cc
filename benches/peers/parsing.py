"""`treeform parse` beside spaCy's tagger and parser, and the discourse parser."""

import os
import sys
from pathlib import Path

from discourse_scores import SCIDTB, write_raw
from timing import (
    DATA,
    TREEFORM,
    Command,
    Table,
    duration,
    output_lines,
    peak_megabytes,
    process_cost,
    ratio,
    spread,
    write_lines,
)

SPACY_PYTHON = os.environ.get("SPACY_PYTHON")
SPACY = """
import sys, spacy
from spacy.tokens import Doc
nlp = spacy.load(sys.argv[1], exclude=["ner", "lemmatizer", "attribute_ruler", "senter"])
for doc in nlp.pipe(Doc(nlp.vocab, words=line.split()) for line in open(sys.argv[2], encoding="utf-8")):
    print([(token.tag_, token.head.i, token.dep_) for token in doc])
"""
# Enough for seconds of work.
N_SENTENCES = {"default": 500, "fast": 3000}


def sentences(corpus: str) -> list[str]:
    return output_lines("cat", "--words", DATA / "treebanks" / corpus)


def parse(model: str, threads: int = 1) -> Command:
    return [TREEFORM, "parse", "--tokenized", "--to", "json", "--model", model, "--threads", str(threads)]


def speed(command: Command, lines: list[str], scratch: Path) -> tuple[float, float]:
    """The CPU time of the first sentence, and the further sentences a CPU-second."""
    first = process_cost([*command, write_lines(scratch / "first.txt", lines[:1])]).cpu
    whole = process_cost([*command, write_lines(scratch / "all.txt", lines)], min_runs=1).cpu
    return first, (len(lines) - 1) / (whole - first)


def beside_spacy(scratch: Path) -> Table:
    # None of treeform's models was trained on these sentences.
    news = sentences("ptb-sample")
    yield ["Parser", "Sentences a CPU-second", "First result", "MB"]
    for model, peer in ("default", "en_core_web_trf"), ("fast", "en_core_web_sm"):
        systems = {f"`parse --model {model}`": parse(model)}
        if SPACY_PYTHON:
            systems[f"spaCy, `{peer}`"] = ["env", "OMP_NUM_THREADS=1", SPACY_PYTHON, "-c", SPACY, peer]
        else:
            print(f"{peer} is left out, because SPACY_PYTHON is not set", file=sys.stderr)
        for name, command in systems.items():
            first, rate = speed(command, spread(news, N_SENTENCES[model]), scratch)
            yield [name, f"{rate:,.0f}", duration(first), f"{peak_megabytes([*command, scratch / 'all.txt']):,.0f}"]


def other_cases(scratch: Path) -> Table:
    news, craft = sentences("ptb-sample"), sentences("craft")
    long = [line for line in craft if 135 <= len(line.split()) <= 165]

    def with_avx2(model: str) -> str:
        return (
            f"{speed(['env', 'TREEFORM_SIMD=avx2', *parse(model)], spread(news, N_SENTENCES[model]), scratch)[1]:,.0f}"
        )

    def on_two_threads(model: str) -> str:
        file = write_lines(scratch / "all.txt", spread(news, 3 * N_SENTENCES[model]))
        return ratio(*(process_cost([*parse(model, n), file], min_runs=1).wall for n in (1, 2)))

    def slowest_long(model: str) -> str:
        files = (write_lines(scratch / "long.txt", [line]) for line in long)
        return duration(max(process_cost([*parse(model), file]).cpu for file in files))

    def memory(count: int) -> str:
        return f"{peak_megabytes([*parse('fast', 2), write_lines(scratch / 'all.txt', spread(craft, count))]):.0f}"

    yield ["Case", "Default model", "Fast model"]
    yield ["Two threads against one", *map(on_two_threads, N_SENTENCES)]
    yield ["Sentences a CPU-second with AVX2 only", *map(with_avx2, N_SENTENCES)]
    yield [f"The slowest of {len(long)} sentences of about 150 words, with the start", *map(slowest_long, N_SENTENCES)]
    yield ["MB on two threads, for 5,000 and 50,000 sentences", "", f"{memory(5_000)} and {memory(50_000)}"]
    write_raw(SCIDTB, scratch / "abstracts")
    seconds = process_cost(
        [TREEFORM, "discourse", "parse", "--scheme", "scidtb", scratch / "abstracts"], min_runs=1
    ).cpu
    yield ["`discourse parse`, raw abstracts a CPU-second", f"{len(list(SCIDTB.iterdir())) / seconds:.0f}", ""]
