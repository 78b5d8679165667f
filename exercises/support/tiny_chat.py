"""A tiny chat model of the same design as the real one, for cells, checks and scenes."""

import json
from pathlib import Path

import numpy as np

from ember.arrays import Array
from ember.llama import Llama
from ember.published import build_llama, build_tokenizer
from ember.tokens import BytePairTokenizer

FOLDER = Path(__file__).parent.parent / "data" / "tiny_chat"


def tokenizer() -> BytePairTokenizer:
    return build_tokenizer(json.loads((FOLDER / "tokenizer.json").read_bytes()))


def arrays() -> dict[str, Array]:
    """Read without the gaps of lesson 46, so that earlier lessons can look at them too."""
    file = (FOLDER / "model.safetensors").read_bytes()
    start = 8 + int.from_bytes(file[:8], "little")
    numbers = (np.frombuffer(file[start:], "<u2").astype(np.uint32) << 16).view(np.float32)
    return {
        name: numbers[slice(*(place // 2 for place in it["data_offsets"]))].reshape(it["shape"])
        for name, it in json.loads(file[8:start]).items()
    }


def model() -> Llama:
    return build_llama(json.loads((FOLDER / "config.json").read_bytes()), arrays())
