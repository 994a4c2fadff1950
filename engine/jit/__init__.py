"""The tools for writing compiled code: the numba decorator, and SIMD vectors.

The compiler chooses the order of a sum's terms to suit the model of processor, and a solve magnifies the difference in
rounding. So every x86 processor's kernels are tuned as for one model. They still use only the instructions that it has.
"""

import os
import platform
import sys

if platform.machine().lower() in ("x86_64", "amd64"):
    os.environ.setdefault("NUMBA_CPU_NAME", "icelake-server")
if "numba" in sys.modules:  # It read its settings when it was imported.
    sys.modules["numba"].config.reload_config()
