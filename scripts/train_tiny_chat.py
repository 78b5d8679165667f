"""Train the tiny chat model of Part VI: python -m scripts.train_tiny_chat"""

import json
import sys
from collections import Counter
from itertools import pairwise, product

import numpy as np

import solutions

sys.modules["ember"] = solutions  # The course's modules import the library by that name.

from ember.bpe import merge  # noqa: E402
from ember.chatting import END, START, chat_ids  # noqa: E402
from ember.conversation import Conversation  # noqa: E402
from ember.llama import Llama  # noqa: E402
from ember.optim import AdamW  # noqa: E402
from ember.pretraining import learning_rate, train_step  # noqa: E402
from ember.published import BYTES, JOINED, build_tokenizer, our_name, sizes_of  # noqa: E402
from ember.words import split_words  # noqa: E402
from exercises.support import small_talk, tiny_chat  # noqa: E402

MERGES, STEPS, BATCH_SIZE = 190, 2500, 16
CONFIG = {
    "architectures": ["LlamaForCausalLM"],
    "model_type": "llama",
    "vocab_size": 2 + 256 + MERGES,
    "max_position_embeddings": 256,
    "hidden_size": 48,
    "intermediate_size": 128,
    "num_hidden_layers": 2,
    "num_attention_heads": 6,
    "num_key_value_heads": 2,
    "rms_norm_eps": 1e-5,
    "rope_theta": 10_000,
    "tie_word_embeddings": True,
    "bos_token_id": 0,
    "eos_token_id": 1,
}
LAYERS = ["input_layernorm", "post_attention_layernorm"]
LAYERS += [f"self_attn.{it}_proj" for it in "qkvo"]
LAYERS += [f"mlp.{it}_proj" for it in ("gate", "up", "down")]
NAMES = ["model.embed_tokens", "model.norm"]
NAMES += [f"model.layers.{n}.{it}" for n in range(CONFIG["num_hidden_layers"]) for it in LAYERS]


def learn_tokenizer(texts: list[str]) -> dict:
    """What tokenizer.json holds."""
    shown = {byte: chr(code) for code, byte in BYTES.items()}
    tokens = [START, END, *(shown.get(byte, chr(byte)) for byte in range(256))]
    counts = Counter(word for text in texts for word in split_words(text))
    words, merges = [([2 + byte for byte in it.encode()], counts[it]) for it in counts], []
    for _ in range(MERGES):
        pairs = Counter()
        for ids, count in words:
            for pair in pairwise(ids):
                pairs[pair] += count
        ((pair, _),) = pairs.most_common(1)
        words = [(merge(ids, pair, len(tokens)), count) for ids, count in words]
        merges.append([tokens[token] for token in pair])
        tokens.append("".join(merges[-1]))
    flags = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)
    in_bytes = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}
    digits = {"type": "Digits", "individual_digits": True}
    return {
        "version": "1.0",
        "added_tokens": [{"id": n, "content": tokens[n], "special": True} | flags for n in (0, 1)],
        "pre_tokenizer": {"type": "Sequence", "pretokenizers": [digits, in_bytes]},
        "decoder": in_bytes,
        "model": {"type": "BPE", "vocab": {it: n for n, it in enumerate(tokens)}, "merges": merges},
    }


def messages(rng) -> list[tuple[str, str]]:
    exchanges = small_talk.conversation(rng)
    return [turn for exchange in exchanges for turn in zip(("user", "assistant"), exchange)]


def as_safetensors(model: Llama) -> bytes:
    state, header, body = model.state_dict(), {}, b""
    queries, keys = (
        count * model.sizes.head_size for count in (model.sizes.heads, model.sizes.groups)
    )
    cuts = {"attention.inputs": [queries, queries + keys], "feed_forward.expand": 2}
    for block, name in product(range(model.sizes.layers), JOINED):
        tables = np.split(state[f"blocks.{block}.{name}.weight"], cuts[name])
        state |= {f"blocks.{block}.{part}.weight": it for part, it in zip(JOINED[name], tables)}
    for name in (f"{name}.weight" for name in NAMES):
        array = state[our_name(name)]
        rounded = ((array.view(np.uint32) + 0x8000) >> 16).astype("<u2").tobytes()
        places = [len(body), len(body := body + rounded)]
        header[name] = {"dtype": "BF16", "shape": array.shape, "data_offsets": places}
    text = json.dumps(header).encode()
    text += b" " * (-len(text) % 8)
    return len(text).to_bytes(8, "little") + text + body


def main() -> None:
    rng, folder = np.random.default_rng(0), tiny_chat.FOLDER
    described = learn_tokenizer([f"{a}\n{b}" for _ in range(2000) for a, b in messages(rng)])
    tokenizer, model = build_tokenizer(described), Llama(sizes_of(CONFIG), rng)
    optimizer = AdamW(model.parameters(), betas=(0.9, 0.99), weight_decay=0.05)
    for step in range(STEPS):
        rows = [chat_ids(messages(rng), tokenizer) for _ in range(BATCH_SIZE)]
        rows = [row[: -len(chat_ids([], tokenizer))] for row in rows]
        length = max(map(len, rows))
        ids = np.array([row + [1] * (length - len(row)) for row in rows])
        rate = learning_rate(step, STEPS, 100, 0.006)
        train_step(model, optimizer, ids[:, :-1], ids[:, 1:], rate, 1.0)
    folder.mkdir(exist_ok=True)
    (folder / "config.json").write_text(json.dumps(CONFIG, indent=2) + "\n")
    (folder / "tokenizer.json").write_text(json.dumps(described) + "\n")
    (folder / "model.safetensors").write_bytes(as_safetensors(model))
    saved, facts = tiny_chat.model(), small_talk.facts()
    right = sum("".join(Conversation(saved, tokenizer, rng).reply(q)) == a for q, a in facts)
    knobs = sum(parameter.numel() for parameter in saved.parameters())
    print(f"{right} of {len(facts)} facts right, with {knobs:,} knobs")


if __name__ == "__main__":
    main()
