"""Reads JSON that came from a stranger, with one limit on its nesting for every platform.

A computer's Python raises RecursionError on deep nesting. Under Pyodide the parser overflows the browser's
own stack first, which ends the interpreter.
"""

import json
import re
from itertools import accumulate
from typing import Any

DEEPEST = 100
_ALL_BUT_BRACKETS = re.compile(r'"(?:[^"\\]|\\.)*+"?|[^"\[\]{}]+', re.DOTALL)


def loads(data: bytes) -> Any:
    """Raises ValueError for what is not UTF-8, not JSON, or nested deeper than `DEEPEST`."""
    text = data.decode("utf-8", "surrogatepass")
    if text.count("[") + text.count("{") > DEEPEST:
        depths = accumulate(1 if bracket in "[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub("", text))
        if any(depth > DEEPEST for depth in depths):
            raise ValueError("it is nested too deeply")
    return json.loads(text)
