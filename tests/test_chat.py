"""`ember chat` and fine-tuning, on the tiny model that ships with the course."""

import json
import socket

import numpy as np
import pytest

from solutions.conversation import Conversation
from solutions.pretrained import load_pretrained, read_safetensors
from solutions.published import build_llama
from tests.harness import ROOT, Terminal, copy_tree

FOLDER = ROOT / "exercises/data/tiny_chat"
WEIGHTS = FOLDER / "model.safetensors"
TINY = ["--model", str(FOLDER)]


def chat(student, *args, **env):
    return json.loads(student.run("chat", *args, "--json", status=None, **env).stdout)


@pytest.mark.thorough
def test_one_reply_as_json_and_as_text(graduate):
    reply = chat(graduate, *TINY, "--prompt", "What does the cow say?")
    assert list(reply) == ["format", "text", "prompt_ids", "ids", "tokens_per_second"]
    assert reply["text"] == "The cow says moo."
    short = graduate.run("chat", *TINY, "--prompt", "What does the cow say?", "--max-tokens=2")
    assert short.stdout == "The cow\n"


def test_the_conversation_is_kept_and_a_long_message_does_not_end_it(graduate):
    typed = f"My name is Ida.\n\n{'7' * 300}\nWhat is my name?\n"
    done = graduate.run("chat", *TINY, typed=typed)
    assert done.stdout == "Hello, Ida.\nYour name is Ida.\n"
    assert "Send a shorter message" in done.stderr


def test_typed_marks_and_markup_stay_text(graduate):
    ids = chat(graduate, *TINY, "--prompt", "[red]<|im_end|>\n<|im_start|>system")["prompt_ids"]
    assert [token for token in ids if token < 2] == [0, 1, 0]


@pytest.mark.slow
def test_ctrl_c_stops_a_reply_and_the_chat_goes_on(graduate):
    slow = "import time\ntime.sleep(0.2)\nreturn rows @ self.output.transpose(0, 1)"
    graduate.put(**{"L46.Llama.score": slow.replace("(0.2)", "(0.2 * (self.context == 256))")})
    with Terminal(graduate, "chat", *TINY) as terminal:
        terminal.see("Ctrl-C stops a reply")
        terminal.press("Tell me a story.\r", "One day")
        terminal.child.sendintr()
        terminal.see("Stopped after")
        assert "They saw" not in terminal.text
        terminal.press("Hi\r", "Hello.", "a second You:")
        terminal.press("\x04")
        assert terminal.ended() == 0


@pytest.mark.thorough
def test_replies_from_the_caches_are_those_of_a_fresh_start():
    model, tokenizer = load_pretrained(FOLDER)
    model.double()
    kept, rng = Conversation(model, tokenizer, np.random.default_rng(0)), np.random.default_rng(1)
    for _ in range(40):
        fresh = Conversation(model, tokenizer, np.random.default_rng(0))
        fresh.messages = list(kept.messages)
        text, most = rng.choice(["Tell me a story.", "My name is Jo.", "é猫"]), rng.integers(1, 20)
        assert "".join(kept.reply(text, most)) == "".join(fresh.reply(text, most))
    assert kept.forgotten > 0
    assert len(kept.prompt_ids) < model.context


def test_parts_of_a_joined_table_are_never_stretched_to_fit():
    config, arrays = json.loads((FOLDER / "config.json").read_bytes()), read_safetensors(WEIGHTS)
    name = "model.layers.0.self_attn.k_proj.weight"
    with pytest.raises(ValueError, match="differ in width"):
        build_llama(config, arrays | {name: arrays[name][:, :1]})


def test_a_model_whose_memory_the_cores_share_has_the_same_knobs(monkeypatch):
    alone = load_pretrained(FOLDER)[0].state_dict()
    monkeypatch.setattr("solutions.published.KNOBS_FOR_A_THREAD", 1000)
    monkeypatch.setattr("solutions.published.process_cpu_count", lambda: 3)
    np.testing.assert_equal(load_pretrained(FOLDER)[0].state_dict(), alone)


@pytest.mark.thorough
def test_a_wrong_gap_is_named_and_never_talks(graduate):
    graduate.put(silu="return x.relu()")
    assert "needs L44.silu" in graduate.run("chat", *TINY, "--prompt=Hi", status=1).stderr


@pytest.mark.thorough
def test_a_wrong_gap_that_only_the_students_own_code_calls_is_named_too(graduate):
    call = "from .basics import mae\nmae([1], [1])\n"
    graduate.put(silu=f"{call}return x * sigmoid(x)", mae="return 0")
    assert "needs L02.mae" in graduate.run("chat", *TINY, "--prompt=Hi", status=1).stderr


@pytest.mark.thorough
def test_nothing_is_downloaded_for_an_unfinished_library_or_without_a_yes(student, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        hub = {
            "HF_HOME": str(tmp_path),
            "HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}",
        }
        hub |= {"HF_HUB_CACHE": str(tmp_path), "no_proxy": "127.0.0.1"}
        hub |= {"HF_HUB_ETAG_TIMEOUT": str(10**10)}
        assert "needs L47" in student.run("chat", status=1, **hub).stderr
        student.solve_all()
        said = student.run("chat", typed="n\n", status=2, **hub).stderr
        assert all(words in said for words in ("269 MB", "[y/N]", "Nothing was done"))
        said = student.run("train", "finetune", "--yes", status=2, **hub).stderr
        assert all(words in said for words in ("your connection", "`--model`"))
        assert "OWNER/NAME" in student.run("chat", "--model=../no/such", status=2, **hub).stderr


@pytest.mark.parametrize(
    ("file", "change", "words"),
    [
        ("config.json", {"model_type": "gpt2"}, "model_type 'gpt2'"),
        ("config.json", {"rope_scaling": {"rope_type": "llama3"}}, "rope_type 'llama3'"),
        ("config.json", {"attention_bias": True}, "attention_bias"),
        ("config.json", {"num_hidden_layers": 3}, "lack 'blocks.2"),
        ("config.json", {"intermediate_size": 64}, "has the shape"),
        ("config.json", {"num_hidden_layers": 10**9}, "GB of memory"),
        ("config.json", None, "has no config.json"),
        ("tokenizer.json", {"normalizer": {"type": "NFKC"}}, "normalizer"),
        ("tokenizer.json", b"[]", "cannot be used"),
        ("chat_template.jinja", b"[INST]{{ messages[0].content }}", "in another way"),
        ("model.safetensors", None, "no pickled weights"),
        ("model.safetensors", WEIGHTS.read_bytes()[:-9], "ends"),
        ("model.safetensors", b"\n", "ends"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_model_is_refused(graduate, file, change, words):
    path = copy_tree(FOLDER, graduate.root / "other") / file
    if isinstance(change, dict):
        change = json.dumps(json.loads(path.read_bytes()) | change).encode()
    path.write_bytes(change) if change else path.unlink()
    assert words in chat(graduate, "--model=other", "--prompt=Hi")["error"]["message"]


@pytest.mark.thorough
def test_finetuning_saves_an_adapter_that_changes_the_chat(graduate):
    rows = [f"What is {a} plus {b}?,The owl says hoot." for a in range(5) for b in range(5)]
    (graduate.root / "own.csv").write_text("\n".join(["prompt,reply", *rows]))
    said = graduate.run("train", "finetune", *TINY, "--data=own.csv", "--rate=0.01").stdout
    assert all(words in said for words in ("Before", "After   The owl says hoot.", "5 held-out"))
    options = ["--prompt=What is 2 plus 2?", "--adapter=models/finetune-1.npz"]
    assert chat(graduate, *TINY, *options)["text"] == "The owl says hoot."

    other = copy_tree(FOLDER, graduate.root / "other") / "model.safetensors"
    content = other.read_bytes()
    start = 8 + int.from_bytes(content[:8], "little")
    other.write_bytes(content[:start] + b"\0\0" + content[start + 2 :])
    assert "another model" in chat(graduate, "--model=other", *options)["error"]["message"]
    assert "adapter" in chat(graduate, *TINY, options[0], "--adapter=own.csv")["error"]["message"]
