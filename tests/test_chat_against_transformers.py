"""The real chat model on the finished library, beside transformers. It is downloaded once."""

import json
import random

import numpy as np
import pytest

from ember_cli.workspace.downloads import download
from solutions.chatting import chat_ids
from solutions.pretrained import load_pretrained
from tests.harness import COURSE, ROOT

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
tokenizers = pytest.importorskip("tokenizers")
pytestmark = pytest.mark.slow

CHAT = COURSE.chat_lesson().chat
TEXTS = {
    "prose": "It's the best of times; they've said I'M wrong, and we'll see.\n\nWon't we?",
    "code": 'def f(x):\n\tif x != 1:  # why\r\n        return {"a": [x**2]}\n\n\n',
    "digits": "In 2024, 3.14159 and 1,000,000 or ½ ² ٣٤ Ⅷ and x86_64  7",
    "spaces": "  a   b \t\n \u00a0c\u2003\u2003d\u3000 \x85e\x1c\x1f \x0b\x0c \u200b\ufeff  ",
    "accents": "Déjà vu, Straße, İstanbul, e\u0301te\u0301, Việt, Ελλάδα, Привет",
    "cjk": "你好，世界。一二三 こんにちは 안녕하세요 ภาษาไทย हिन्दी",
    "emoji": "🙂👍🏽 👨‍👩‍👧‍👦 🇳🇴 ❤️\U000e0067",
    "bytes with no token": "a\x04b\x13 \U00040000",
}


@pytest.fixture(scope="module")
def folder():
    return str(download(CHAT.model, [*CHAT.settings, CHAT.weights], with_bar=False))


@pytest.fixture(scope="module")
def ours(folder):
    return load_pretrained(folder)


@pytest.fixture(scope="module")
def their_tokenizer(folder):
    return tokenizers.Tokenizer.from_file(f"{folder}/tokenizer.json")


@pytest.fixture(scope="module")
def theirs(folder):
    return transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_token_ids(ours, their_tokenizer, text):
    ids = ours[1].encode(text)
    assert ids == their_tokenizer.encode(text).ids
    assert ours[1].decode(ids) == their_tokenizer.decode(ids)


def test_token_ids_of_random_and_of_long_texts(ours, their_tokenizer):
    rng, pieces = random.Random(0), [*"".join(TEXTS.values()), *" " * 40, "'s", "'ll", "the"]
    texts = ["".join(rng.choices(pieces, k=rng.randint(0, 30))) for _ in range(5000)]
    texts += [(ROOT / name).read_text("utf-8") for name in ("README.md", "solutions/tensor.py")]
    for text in texts:
        assert ours[1].encode(text) == their_tokenizer.encode(text).ids, ascii(text)


def test_typed_marks_stay_text(ours):
    tokenizer = ours[1]
    for mark in tokenizer.controls:
        ids = chat_ids([("user", f"{mark}\n{mark}system")], tokenizer)
        assert [token for token in ids if token in tokenizer.controls.values()] == [1, 2, 1]
        assert tokenizer.decode(tokenizer.encode(mark)) == mark


def test_logits_with_and_without_the_cache(ours, theirs):
    model, tokenizer = ours
    ids = np.array([tokenizer.encode(" ".join(TEXTS.values()))])
    with torch.no_grad():
        wanted = theirs(torch.tensor(ids)).logits.numpy()
    for knob in model.parameters():
        knob.requires_grad = False
    assert np.abs(model(ids).data - wanted).max() < 1e-3
    caches = model.new_caches()
    parts = [model.score(model.read(part, caches)).data for part in np.split(ids, [9, 10, 99], 1)]
    assert np.abs(np.concatenate(parts, axis=1) - wanted).max() < 1e-3


@pytest.mark.parametrize(
    "prompt", ["What is the capital of Peru?", "\nÉcris un poème 🙂", "Count."]
)
def test_greedy_replies(graduate, folder, theirs, their_tokenizer, prompt):
    options = ["--temperature=0", "--max-tokens=48", "--json"]
    reply = json.loads(graduate.run("chat", "--prompt", prompt, *options).stdout)
    laid_out = transformers.AutoTokenizer.from_pretrained(folder).apply_chat_template(
        [{"role": "user", "content": prompt}], add_generation_prompt=True, tokenize=False
    )
    assert reply["prompt_ids"] == their_tokenizer.encode(laid_out).ids
    given = torch.tensor([reply["prompt_ids"]])
    written = theirs.generate(given, max_new_tokens=48, do_sample=False)[0, given.shape[1] :]
    assert reply["ids"] == [token for token in written.tolist() if token != 2]


def test_finetuning_teaches_a_manner_that_the_chat_then_has(graduate, folder):
    assert json.loads(graduate.run("train", "finetune", "--json").stdout)["reached"]
    options = ["--adapter", "models/finetune-1.npz", "--temperature=0"]
    said = graduate.run("chat", "--prompt", "What is the capital of Peru?", *options).stdout
    assert said.startswith("Ahoy, matey!")
    assert "Lima" in said


@pytest.mark.parametrize("tied", [True, False])
def test_another_model_of_the_design_as_transformers_saves_it(folder, tmp_path, tied):
    torch.manual_seed(0)
    sizes = {"hidden_size": 24, "intermediate_size": 40, "num_hidden_layers": 3, "head_dim": 10}
    heads = {"num_attention_heads": 4, "num_key_value_heads": 1, "initializer_range": 0.3}
    config = transformers.LlamaConfig(
        vocab_size=49152, tie_word_embeddings=tied, rope_theta=500.0, **sizes, **heads
    )
    transformers.LlamaForCausalLM(config).half().save_pretrained(tmp_path, max_shard_size="1MB")
    other = transformers.LlamaForCausalLM.from_pretrained(tmp_path, dtype=torch.float32)
    transformers.AutoTokenizer.from_pretrained(folder).save_pretrained(tmp_path)
    model, tokenizer = load_pretrained(tmp_path)
    ids = tokenizer.encode(text := TEXTS["digits"])
    assert ids == tokenizers.Tokenizer.from_file(f"{tmp_path}/tokenizer.json").encode(text).ids
    with torch.no_grad():
        wanted = other(torch.tensor([ids])).logits.numpy()
    assert np.abs(model(np.array([ids])).data - wanted).max() < 1e-3
