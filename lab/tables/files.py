"""Writes a generator's file, and describes it in the row that the generator returns."""

import io
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coach.api.wire import Refusal
from lab.harness import Row


def write_file(file: Path, content: bytes) -> Row:
    """Replace the file's content. The row says where it is, how large it is and whether it differs from before."""
    changed = not file.exists() or file.read_bytes() != content
    if changed:
        try:
            file.write_bytes(content)
        except OSError as error:
            raise Refusal(f"Can't write {file}: {error.strerror}.") from error
    return {"file": str(file), "bytes": len(content), "changed": changed}


def as_npy(array: NDArray[Any]) -> bytes:
    np.save(content := io.BytesIO(), array)
    return content.getvalue()
