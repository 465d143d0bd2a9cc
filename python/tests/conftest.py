import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest
import treeform

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = "corpora/sample/trees.mrg"

Command = Callable[..., str]


@pytest.fixture(autouse=True)
def in_repository(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(ROOT)


@pytest.fixture(scope="session")
def command() -> Command:
    """Runs the command that the wheel installs, and returns its output."""

    def run(*arguments: str | Path, status: int = 0, stream: str = "stdout") -> str:
        program = Path(sys.executable).with_name("treeform")
        done = subprocess.run([program, *arguments], check=False, cwd=ROOT, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return getattr(done, stream)

    return run


@pytest.fixture(scope="session")
def trees() -> list[treeform.Tree]:
    return treeform.read(ROOT / SAMPLE)


@pytest.fixture(scope="session")
def parser() -> treeform.Parser:
    return treeform.Parser("fast")
