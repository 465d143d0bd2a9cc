"""Writes copies of the sentences in TEXT/*.tok in which roberta-base has drawn some words afresh.

python3 models/fast/vary.py ENCODER TEXT OUT
"""

# ruff: noqa: SIM905, C408
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch.nn.utils.rnn import pad_sequence
from transformers import RobertaForMaskedLM

COPIES = dict(
    wiki=14,
    gum=14,
    state_union=6,
    europarl=4,
    masc=5,
    inaugural=3,
    gutenberg=1,
    craft=2,
    genia=1,
    made=10,
    constructions=25,
)
N_ROUNDS, SHARE, SHARE_OF_COMMON = 4, 0.3, 0.03
START, PADDING, END = 0, 1, 2
# Stands for a word that WikiText left out.
UNKNOWN = "UNKWORD"
PLAIN = {"``": ' "', "''": '"', "-LRB-": " (", "-RRB-": ")", "-LSB-": " [", "-RSB-": "]"}
UNSPACED = ", . ; : ? ! % n't 's 're 've 'll 'd 'm '".split()

encoder, text, out = map(Path, sys.argv[1:])
device = "cuda" if torch.cuda.is_available() else "cpu"
torch.manual_seed(1)
torch.backends.cuda.enable_cudnn_sdp(False)
torch.set_grad_enabled(False)
tokenizer = Tokenizer.from_file(str(encoder / "tokenizer.json"))
tokenizer.no_padding()
tokenizer.no_truncation()
model = RobertaForMaskedLM.from_pretrained(encoder).to(device, torch.bfloat16).eval()
mask = tokenizer.token_to_id("<mask>")
spellings = [tokenizer.id_to_token(piece) for piece in range(tokenizer.get_vocab_size())]
sources = {name: [line.split() for line in (text / f"{name}.tok").read_text().splitlines()] for name in COPIES}
counts = Counter(word.lower() for name in ("masc", "wiki", "europarl") for words in sources[name] for word in words)
common = {word for word, _ in counts.most_common(120)} | {"whom", "whose", "why", "where", "how"}


def is_word(spelling: str) -> bool:
    word = spelling[1:]
    return spelling[0] == "Ġ" and word.isascii() and word.isalnum() and (len(word) > 1 or word in "aAI0123456789")


penalties = torch.tensor([0.0 if is_word(spelling) else -1e4 for spelling in spellings], device=device)


@cache
def pieces(word: str) -> list[int]:
    spaced = PLAIN.get(word, word if word in UNSPACED else " " + word)
    return [mask] if word == UNKNOWN else tokenizer.encode(spaced, add_special_tokens=False).ids[:8]


def row(words: list[str]) -> list[tuple[int, int, float]]:
    """Each piece, the position of its word, and its chance of being drawn afresh."""
    cells = [(START, -1, 0.0)]
    for position, word in enumerate(words):
        own = pieces(word)
        is_free = len(own) == 1 and is_word(spellings[own[0]]) and words[position + 1 : position + 2] != ["n't"]
        chance = SHARE_OF_COMMON if word.lower() in common else SHARE
        cells += [(piece, position, chance * is_free) for piece in own]
    return [*cells, (END, -1, 0.0)]


def draw(vectors: torch.Tensor) -> torch.Tensor:
    top = (model.lm_head(vectors).float() + penalties).topk(100)
    return top.indices.gather(1, torch.multinomial((top.values / 1.1).softmax(1), 1))[:, 0]


def varied(batch: list[list[str]], n_copies: int) -> set[str]:
    rows = [row(words) for words in batch]

    def column(index: int, padding: float) -> torch.Tensor:
        values = [torch.tensor([cell[index] for cell in cells]) for cells in rows]
        return pad_sequence(values, batch_first=True, padding_value=padding).to(device).repeat(n_copies, 1)

    first, chances = column(0, PADDING), column(2, 0.0)
    ids = first.clone()
    for _ in range(N_ROUNDS):
        hidden = (torch.rand_like(chances) < chances) | (ids == mask)
        if hidden.any():
            states = model.roberta(input_ids=ids.masked_fill(hidden, mask), attention_mask=(first != PADDING).long())
            ids[hidden] = torch.cat([draw(part) for part in states.last_hidden_state[hidden].split(8192)])
    changed, copies = ids != first, {}
    for (copy, place), piece in zip(changed.nonzero().tolist(), ids[changed].tolist(), strict=True):
        words = copies.setdefault(copy, list(batch[copy % len(batch)]))
        words[rows[copy % len(batch)][place][1]] = spellings[piece][1:]
    return {" ".join(words) for words in copies.values() if UNKNOWN not in words}


out.mkdir(exist_ok=True)
for name, sentences in sources.items():
    sentences.sort(key=len)
    step = max(1, 2048 // COPIES[name])
    batches = (sentences[start : start + step] for start in range(0, len(sentences), step))
    lines = set().union(*(varied(batch, COPIES[name]) for batch in batches))
    (out / f"{name}.tok").write_text("".join(line + "\n" for line in sorted(lines)))
