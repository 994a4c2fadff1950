import importlib
import os
import platform
import subprocess
import sys
from pathlib import Path

import pytest
from numba.core.dispatcher import Dispatcher

from engine.jit.kernel import Flags, Floats, Ints

ROOT = Path(__file__).parents[2]


def kernels():
    files = [file for folder in ("engine", "lab") for file in (ROOT / folder).rglob("*.py")]
    names = [
        ".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files if "kernel\ndef" in file.read_text()
    ]
    return {
        each for name in names for each in vars(importlib.import_module(name)).values() if isinstance(each, Dispatcher)
    }


def returns_an_array(kernel):
    returned = kernel.py_func.__annotations__["return"]
    return any(each in (Flags, Floats, Ints) for each in (returned, *getattr(returned, "__args__", ())))


def test_a_kernel_that_counts_no_references_is_never_handed_an_array_to_free():
    found = kernels()
    assert sum(map(returns_an_array, found)) > 10
    for kernel in (each for each in found if not each.targetoptions["_nrt"]):
        called = (kernel.py_func.__globals__.get(name) for name in kernel.py_func.__code__.co_names)
        assert not any(returns_an_array(each) for each in (kernel, *called) if isinstance(each, Dispatcher)), kernel


@pytest.mark.skipif(platform.machine() != "x86_64", reason="Only x86 processors share one tuning.")
@pytest.mark.parametrize("imports", ["engine.jit.simd, numba", "numba, engine.jit.simd"])
def test_kernels_are_tuned_for_one_model_of_processor_and_use_this_ones_instructions(imports):
    program = f"""import {imports}
_, model, features = numba.core.registry.cpu_target.target_context.codegen().magic_tuple()
print(model, features == numba.core.codegen.get_host_cpu_features())"""
    settings = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, env=settings, text=True)
    assert printed.split() == ["icelake-server", "True"]
