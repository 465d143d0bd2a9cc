"""Averages the weights of neural models that went on from one another: python models/average.py OUT MODEL...

The first model gives the settings, and the layers that the others lack. All must have the same labels. It needs NumPy.
"""

import hashlib
import json
import math
import sys
from pathlib import Path

import numpy as np

# Large tensors are stored in blocks of bytes, each with its scale.
SMALLEST_SHRUNK, BLOCK_LEN = 4096, 64
BLOCK = np.dtype([("scale", "<f4"), ("bytes", "i1", BLOCK_LEN)])


def stored_len(n_values: int) -> int:
    return 4 * n_values if n_values < SMALLEST_SHRUNK else n_values + 4 * math.ceil(n_values / BLOCK_LEN)


def expand(data: bytes, n_values: int) -> np.ndarray:
    if n_values < SMALLEST_SHRUNK:
        return np.frombuffer(data, "<f4")
    blocks = np.frombuffer(data + bytes(-len(data) % BLOCK.itemsize), BLOCK)
    return (blocks["bytes"] * blocks["scale"][:, None]).ravel()[:n_values]


def shrink(values: np.ndarray) -> bytes:
    if len(values) < SMALLEST_SHRUNK:
        return values.astype("<f4").tobytes()
    rows = np.pad(values, (0, -len(values) % BLOCK_LEN)).reshape(-1, BLOCK_LEN)
    blocks = np.zeros(len(rows), BLOCK)
    blocks["scale"] = np.maximum(abs(rows).max(axis=1), 1e-20) / 127
    blocks["bytes"] = np.rint(rows / blocks["scale"][:, None])
    return blocks.tobytes()[: stored_len(len(values))]


class Model:
    def __init__(self, path: Path) -> None:
        self.format, _, self.header, data = path.read_bytes().split(b"\n", 3)
        self.tensors: dict[str, np.ndarray] = {}
        end = 0
        for name, shape in json.loads(self.header)["tensors"]:
            start, end = end, end + stored_len(math.prod(shape))
            self.tensors[name] = expand(data[start:end], math.prod(shape))
        self.pieces = data[end:]


if __name__ == "__main__":
    out, *paths = map(Path, sys.argv[1:])
    first, *_ = models = [Model(path) for path in paths]
    means = (np.mean([model.tensors[name] for model in models if name in model.tensors], 0) for name in first.tensors)
    body = b"".join([first.header, b"\n", *map(shrink, means), first.pieces])
    out.write_bytes(b"\n".join([first.format, hashlib.sha256(body).hexdigest().encode(), body]))
