"""Open the folder of a published model, and keep what a LoRA has learnt: lessons 46 to 48."""

import json
from pathlib import Path
from zlib import crc32

import numpy as np

from .arrays import Array
from .guards import same_shapes
from .llama import Llama
from .lora import add_lora, merge_lora
from .published import build_llama, build_tokenizer
from .saving import load, save
from .tokens import BytePairTokenizer
from .weights import as_float32, split_safetensors, stored_array


def read_safetensors(path: str | Path) -> dict[str, Array]:
    """Return every array of a .safetensors file, in float32, under its name."""
    return {name: as_float32(stored) for name, stored in _stored_arrays(path).items()}


def _stored_arrays(path: str | Path) -> dict[str, Array]:
    text, body = split_safetensors(np.memmap(path, mode="r").data)
    header = json.loads(text)
    return {name: stored_array(body, header[name]) for name in header if name != "__metadata__"}


def load_pretrained(folder: str | Path) -> tuple[Llama, BytePairTokenizer]:
    """Open a folder with config.json, tokenizer.json and one or more model*.safetensors."""
    config = json.loads(Path(folder, "config.json").read_bytes())
    tokenizer = build_tokenizer(json.loads(Path(folder, "tokenizer.json").read_bytes()))
    arrays: dict[str, Array] = {}
    for path in Path(folder).glob("model*.safetensors"):
        arrays |= _stored_arrays(path)
    return build_llama(config, arrays), tokenizer


def save_adapter(model: Llama, path: str | Path) -> None:
    """Write the knobs that `add_lora` made, and none of the model's own."""
    save(_trainable(model) | {"made_for": _fingerprint(model)}, path)


def load_adapter(model: Llama, path: str | Path) -> None:
    """Merge what `save_adapter` wrote into the model that it was trained on."""
    state = load(path)
    downs = {name: array for name, array in state.items() if name.endswith("inputs.down.weight")}
    if "made_for" not in state or not downs:
        raise ValueError("It holds no adapter.")
    if not np.array_equal(state.pop("made_for"), _fingerprint(model)):
        raise ValueError("It was trained for another model.")
    add_lora(model, len(next(iter(downs.values()))), len(downs), np.random.default_rng(0))
    same_shapes(knobs := _trainable(model), state)
    for name, knob in knobs.items():
        knob[...] = state[name]
    merge_lora(model)


def _trainable(model: Llama) -> dict[str, Array]:
    return {name: knob.data for name, knob in model.named_parameters() if knob.requires_grad}


def _fingerprint(model: Llama) -> Array:
    """A number that tells models apart, from knobs that no LoRA changes."""
    return np.array(crc32(model.norm.weight.data.tobytes() + model.embedding.data[:64].tobytes()))
