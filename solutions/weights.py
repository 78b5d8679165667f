"""Reading the file in which a published model keeps its knobs: lesson 46.

A .safetensors file has three parts: 8 bytes that give the length of the
header, the header, and the body. The header is text that says where in the
body each array lies. There is no code in it, so it is safe to open.

A `memoryview` is sliced like bytes, but a slice of it copies nothing.
"""

from typing import Any

import numpy as np

from .arrays import Array

# How NumPy reads each kind of number. It has no bfloat16, so those are read as whole numbers.
DTYPES = {"F32": "<f4", "F16": "<f2", "BF16": "<u2"}


def split_safetensors(file: memoryview) -> tuple[str, memoryview]:
    """Return a file's header, as a string, and its body.

    The first 8 bytes are a whole number, lowest byte first. It counts the
    bytes of the header, which is in UTF-8. So the bytes 2, 0, 0, 0, 0, 0,
    0, 0, 123, 125, 9, 9 have the header "{}" and the body 9, 9. The body
    may be empty, or huge, so it is a slice of `file` and not a copy.

    Raises:
        ValueError: If the file ends before its header does, or even
            before its first 8 bytes do.
    """
    # --- gap L46.split_safetensors ---
    end = 8 + int.from_bytes(file[:8], "little")
    if end > len(file):
        raise ValueError("The file ends before its header does.")
    return bytes(file[8:end]).decode(), file[end:]
    # --- end ---


def widen_bfloat16(bits: Array) -> Array:
    """Return the float32 numbers that these bfloat16 numbers stand for.

    `bits` holds the 16 bits of each, as a uint16. They are the upper half
    of the float32's 32 bits, whose lower half is all 0. So 16256 is 1.0,
    and 49184 is -2.5. Use no loop, and leave `bits` unchanged.

    Returns:
        A float32 array in the shape of `bits`, which has at least one axis.
    """
    # --- gap L46.widen_bfloat16 ---
    wide = bits.astype(np.uint32)
    wide <<= 16
    return wide.view(np.float32)
    # --- end ---


def stored_array(body: memoryview, entry: dict[str, Any]) -> Array:
    """Return one array of a file as it lies there, given its entry in the header."""
    start, end = entry["data_offsets"]
    if entry["dtype"] not in DTYPES:
        raise ValueError(f"It holds numbers of the kind {entry['dtype']}, which ember cannot read.")
    if end > len(body):
        raise ValueError("The file ends before its last array does.")
    return np.frombuffer(body[start:end], DTYPES[entry["dtype"]]).reshape(entry["shape"])


def as_float32(stored: Array) -> Array:
    """Return a copy of a stored array, or of a part of one, in float32."""
    if stored.dtype == DTYPES["BF16"]:
        return widen_bfloat16(stored.ravel()).reshape(stored.shape)
    return stored.astype(np.float32)
