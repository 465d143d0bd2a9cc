"""The exceptions that treeform raises, and its warning."""


class TreeformError(Exception):
    """Something wrong, with its place where it has one. Lines and columns count from 1."""

    def __init__(
        self, message: str, file: str | None = None, line: int | None = None, column: int | None = None
    ) -> None:
        super().__init__(message, file, line, column)
        self.message = message
        self.file = file
        self.line = line
        self.column = column

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part is not None)
        return f"{place}: {self.message}" if place else self.message


class InputError(TreeformError, ValueError):
    """A malformed tree, document or file of settings, or inputs that do not pair up."""


class PatternError(TreeformError, ValueError):
    """A mistake in a pattern."""


class ScriptError(TreeformError, ValueError):
    """A mistake in a script, or a script that cannot be read."""

    def __str__(self) -> str:
        return self.message  # It quotes the line, with its place.


class RewriteError(TreeformError):
    """A rule that fails on a tree, such as one that never stops. The place is the tree's."""


class DerivationError(TreeformError, ValueError):
    """A derivation with a node that follows from no rule."""


class LimitError(TreeformError):
    """Work past a stated limit, such as a pattern that backtracks too much."""


class ModelError(TreeformError):
    """A model, an encoder or a dictionary that is missing, damaged or of the wrong kind."""


class TreeformWarning(UserWarning):
    """Something that was skipped, guessed or lost."""
