"""Reports, from the JSON that the native code writes."""

import gc
import json
from typing import Any


def load(report: bytes) -> Any:
    # A report has no cycles, and looking for them among its many new dicts can take longer than making those.
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        return json.loads(report)
    finally:
        if was_enabled:
            gc.enable()
