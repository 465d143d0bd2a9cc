"""Reports, from the JSON that the native code writes."""

import gc
import json
from typing import Any


def load(report: bytes) -> Any:
    if not gc.isenabled():
        return json.loads(report)
    # A report has no cycles, and looking for them among its many new dicts can take longer than making those.
    gc.disable()
    try:
        return json.loads(report)
    finally:
        gc.enable()
