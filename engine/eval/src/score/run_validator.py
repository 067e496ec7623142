"""Calls a DataAgentBench `validate.py` on the answer from stdin, and prints its verdict as JSON."""

import contextlib
import json
import runpy
import sys
from pathlib import Path

script = Path(sys.argv[1])
# Some validators import modules from the benchmark's root.
sys.path[:0] = [str(folder) for folder in script.parents[:3]]
answer = sys.stdin.buffer.read().decode()
with contextlib.redirect_stdout(sys.stderr):
    passed, reason = runpy.run_path(str(script))["validate"](answer)
print(json.dumps([bool(passed), str(reason)]))
