import importlib
from pathlib import Path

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
