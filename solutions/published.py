"""Build a `Llama` and its tokenizer from what a model on Hugging Face comes with.

No lesson needs you to read this file. It translates their names into
ours, and refuses a model that would need code that ember does not have.
"""

from os import process_cpu_count
from threading import Thread
from typing import Any

import numpy as np

from .arrays import Array
from .guards import same_shapes, sizes
from .llama import Llama, Sizes
from .tokens import BytePairTokenizer
from .weights import as_float32

OUR_NAMES = {
    "model.embed_tokens.weight": "embedding",
    "lm_head.weight": "output",
    "model.norm": "norm",
    "model.layers": "blocks",
    "input_layernorm": "attention_norm",
    "post_attention_layernorm": "feed_forward_norm",
    "self_attn": "attention",
    "mlp": "feed_forward",
    "o_proj": "output",
    "down_proj": "shrink",
}
# Layers that read the same rows are joined: one large product is faster than several small ones.
JOINED = {
    "attention.inputs": ["attention.q_proj", "attention.k_proj", "attention.v_proj"],
    "feed_forward.expand": ["feed_forward.gate_proj", "feed_forward.up_proj"],
}
ROWS_AT_A_TIME = 256
KNOBS_IN_A_PAGE = 1024  # The system hands out memory in pages, of 4 kB or more.
KNOBS_FOR_A_THREAD = 2**24

# A tokenizer's file shows each byte as a visible character: itself, or else one from 256 on.
VISIBLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
HIDDEN = sorted(set(range(256)) - set(VISIBLE))
BYTES = {256 + place: byte for place, byte in enumerate(HIDDEN)}


def _expect(settings: dict[str, Any], what: str, **wanted: Any) -> None:
    """Refuse a setting that is there, and is not the one that ember has code for."""
    for name, ours in wanted.items():
        if (theirs := settings.get(name, ours)) != ours and (theirs or ours):
            raise ValueError(f"Its {what} has {name} {theirs!r:.60}, and ember needs {ours!r}.")


def sizes_of(config: dict[str, Any]) -> Sizes:
    """Read the sizes from what a model's config.json holds."""
    _expect({"model_type": None} | config, "config", model_type="llama", hidden_act="silu")
    _expect(config, "config", attention_bias=False, mlp_bias=False, quantization_config=None)
    rope = config.get("rope_scaling") or config.get("rope_parameters") or {}
    _expect(rope, "rotation", rope_type="default", type="default")
    width, heads = config["hidden_size"], config["num_attention_heads"]
    sizes(width=width, heads=heads)
    counts = {
        "vocab_size": config["vocab_size"],
        "context": config.get("max_position_embeddings", 2048),
        "hidden": config["intermediate_size"],
        "layers": config["num_hidden_layers"],
        "groups": config.get("num_key_value_heads") or heads,
        "head_size": config.get("head_dim") or width // heads,
    }
    sizes(**counts)
    return Sizes(
        width=width,
        heads=heads,
        base=float(rope.get("rope_theta", config.get("rope_theta", 10_000))),
        eps=float(config.get("rms_norm_eps", 1e-6)),
        tied=config.get("tie_word_embeddings", False),
        **counts,
    )


def our_name(name: str) -> str:
    for theirs, ours in OUR_NAMES.items():
        name = name.replace(theirs, ours)
    return name


def build_llama(config: dict[str, Any], arrays: dict[str, Array]) -> Llama:
    """Return the model, with a float32 copy of the arrays, which may be as a file stores them."""
    model = Llama(sizes_of(config))
    knobs, parts = dict(model.named_parameters()), _parts_of_knobs(model.sizes, arrays)
    same_shapes(knobs, {name: _stand_in(name, tables) for name, tables in parts.items()})
    names = {knob: name for name, knob in knobs.items()}  # A tied table is here only once.
    room = _room_for(sum(knob.data.size for knob in names))
    for knob, name in names.items():
        place, room = np.split(room, [knob.data.size])
        # Memory is read fastest in long runs, so a tall table is stored column by column.
        is_tall = len(knob) > 4 * knob.shape[-1]
        knob.data = place.reshape(knob.shape, order="F" if is_tall else "C")
        _fill(knob.data, parts[name])
    return model


def _room_for(knobs: int) -> Array:
    """Return one large piece of memory, which is had far sooner than hundreds of small ones.

    A page is only handed out when it is first written to. On a virtual
    machine that can be most of the time of loading, so the cores share it.
    """
    room = np.empty(knobs, np.float32)
    if (cores := min(knobs // KNOBS_FOR_A_THREAD, process_cpu_count() or 1)) > 1:
        shares = np.array_split(room[::KNOBS_IN_A_PAGE], cores)
        threads = [Thread(target=share.fill, args=[0]) for share in shares]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    return room


def _parts_of_knobs(sizes: Sizes, arrays: dict[str, Array]) -> dict[str, list[Array]]:
    """Return, under each of our names, their arrays that make it up, from the top down."""
    parts = {our_name(name): [array] for name, array in arrays.items() if "inv_freq" not in name}
    for block in (f"blocks.{number}" for number in range(sizes.layers)):
        for name, theirs in JOINED.items():
            tables = [parts.pop(f"{block}.{part}.weight")[0] for part in theirs]
            parts[f"{block}.{name}.weight"] = tables
    if sizes.tied:
        parts["output"] = parts["embedding"]
    return parts


def _stand_in(name: str, tables: list[Array]) -> Array:
    """Return an array that takes no memory, in the shape of these tables one below the other."""
    if len({table.shape[1:] for table in tables}) > 1:
        raise ValueError(f"The parts of its {name} differ in width.")
    return np.broadcast_to(0, (sum(map(len, tables)), *tables[0].shape[1:]))


def _fill(place: Array, tables: list[Array]) -> None:
    """Copy the tables in, a few rows at a time, so that no large copy is made on the way."""
    for table in tables:
        for start in range(0, len(table), ROWS_AT_A_TIME):
            rows = as_float32(table[start : start + ROWS_AT_A_TIME])
            place[: len(rows)] = rows
            place = place[len(rows) :]


def build_tokenizer(described: dict[str, Any]) -> BytePairTokenizer:
    """Return the tokenizer that a model's tokenizer.json describes."""
    bpe, cutter = described["model"], described.get("pre_tokenizer") or {"type": None}
    *digits, words = cutter.get("pretokenizers", [cutter])
    _expect(described, "tokenizer", normalizer=None)
    _expect(bpe, "tokenizer", type="BPE", byte_fallback=False, ignore_merges=False, dropout=None)
    _expect(bpe, "tokenizer", continuing_subword_prefix=None, end_of_word_suffix=None)
    _expect(words, "tokenizer", type="ByteLevel", add_prefix_space=False, use_regex=True)
    for step in digits:
        _expect(step, "tokenizer", type="Digits", individual_digits=True)
    for added in described["added_tokens"]:
        _expect(added, f"token {added['content']!r}", special=True)

    ids = bpe["vocab"]
    controls = {added["content"]: added["id"] for added in described["added_tokens"]}
    spellings = [b""] * (max(*ids.values(), *controls.values()) + 1)
    for shown, token in ids.items():
        if shown not in controls:  # A control token spells nothing, so no text can lead to it.
            spellings[token] = shown.translate(BYTES).encode("latin-1")
    pairs = (pair.split(" ") if isinstance(pair, str) else pair for pair in bpe["merges"])
    merges = {(ids[a], ids[b]): ids[a + b] for a, b in pairs if a + b not in controls}
    return BytePairTokenizer(spellings, merges, controls, single_digits=bool(digits))
