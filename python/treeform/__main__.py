"""The `treeform` command."""

import signal
import sys

from ._native import run_command


def main() -> int:
    # Python's own handler would only note Ctrl-C, and act on it when the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["treeform", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
