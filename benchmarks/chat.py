"""Time `ember chat` beside transformers in one run, and print the table of docs/benchmarks.md."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil
import torch
from rig import EMBER, ENVIRONMENT, ROOT, Desk
from transformers import AutoModelForCausalLM, AutoTokenizer
from transformers.generation import BaseStreamer

from ember_cli.course.course import Course

COURSE = Course(ROOT)
NAME = COURSE.chat_lesson().chat.model
PROMPTS = ["Explain how rainbows form.", "Write a story about a robot.", "How do I bake bread?"]
TOKENS = 64
LATE_TOKENS = """
import sys, time, numpy as np
from statistics import median
from ember.chatting import stream
from exercises.support.chat_models import open_model
model, _ = open_model(sys.argv[1])
ids = stream(model, [1] * 30, model.new_caches(), lambda logits: int(logits.argmax()), end=-1)
times = np.diff([time.perf_counter() for _ in zip(range(1011), ids)])
print(median(times[:19]), median(times[990:]))
"""


class Clock(BaseStreamer):
    def __init__(self) -> None:
        self.times: list[float] = []

    def put(self, value: object) -> None:
        self.times.append(time.perf_counter())

    def end(self) -> None:
        del self.times[0]  # That was the prompt.


class Peer:
    def __init__(self) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(NAME)
        self.model = AutoModelForCausalLM.from_pretrained(NAME, dtype=torch.float32)

    def speed(self, prompt: str) -> float:
        messages, clock = [{"role": "user", "content": prompt}], Clock()
        given = self.tokenizer.apply_chat_template(
            messages, add_generation_prompt=True, return_tensors="pt", return_dict=True
        )
        self.model.generate(**given, max_new_tokens=TOKENS, do_sample=False, streamer=clock)
        return (len(clock.times) - 1) / (clock.times[-1] - clock.times[0])


def start(desk: Desk, *args: str) -> subprocess.Popen:
    return subprocess.Popen([EMBER, *args], cwd=desk.root, env=ENVIRONMENT, stdout=subprocess.PIPE)


def speed(desk: Desk, prompt: str) -> float:
    options = ["--temperature=0", f"--max-tokens={TOKENS}", "--json", "--yes"]
    said, _ = start(desk, "chat", "--prompt", prompt, *options).communicate()
    return json.loads(said)["tokens_per_second"]


def first_token(desk: Desk) -> float:
    time.sleep(3)  # Memory that was freed just now would be had sooner than is usual.
    began = time.perf_counter()
    with start(desk, "chat", "--prompt", PROMPTS[0], "--max-tokens=2") as chat:
        chat.stdout.read(1)
        seconds = time.perf_counter() - began
        chat.communicate()
    return seconds


def peak_memory(desk: Desk, *args: str) -> float:
    """Of all of ember's processes together, in MB."""
    peak = 0
    with start(desk, *args) as command:
        main = psutil.Process(command.pid)
        while command.poll() is None:
            with suppress(psutil.Error):
                processes = [main, *main.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in processes))
            time.sleep(0.02)
    return peak / 1e6


@contextmanager
def on_one_core() -> Iterator[None]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    yield
    os.sched_setaffinity(0, cores)


@contextmanager
def other_cores_busy() -> Iterator[None]:
    command = [sys.executable, "-c", "while True: pass"]
    loops = [subprocess.Popen(command) for _ in range(len(os.sched_getaffinity(0)) - 1)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def rows(desk: Desk) -> Iterator[tuple[str, str]]:
    desk.solve(len(COURSE.gaps))
    speed(desk, "Hi"), (peer := Peer()).speed("Hi")
    pairs = [(speed(desk, prompt), peer.speed(prompt)) for prompt in PROMPTS * 2]
    ours, theirs = map(median, zip(*pairs))
    yield "tokens a second", f"{ours:.1f}"
    yield (
        "the same for transformers",
        f"{theirs:.1f}, so ember is {ours / theirs:.2f} times as fast",
    )
    with on_one_core():
        yield "on one core", f"{median(speed(desk, it) for it in PROMPTS):.1f}"
    with other_cores_busy():
        yield "with the other cores busy", f"{median(speed(desk, it) for it in PROMPTS):.1f}"
    warm = median(first_token(desk) for _ in range(3))
    desk.chill()
    yield "first token, warm / cold cache", f"{warm:.1f} s / {first_token(desk):.1f} s"
    yield "peak memory", f"{peak_memory(desk, 'chat', '--prompt', PROMPTS[0]):,.0f} MB"
    (desk.root / "late.py").write_text(LATE_TOKENS)
    from huggingface_hub import snapshot_download

    folder = snapshot_download(NAME, allow_patterns="config.json", local_files_only=True)
    tenth, late = map(float, start(desk, "run", "late.py", folder).communicate()[0].split())
    yield (
        "the 10th and the 1,000th token, on one thread",
        f"{tenth * 1e3:.0f} and {late * 1e3:.0f} ms",
    )
    desk.time(EMBER, "list", runs=1)
    yield (
        "`ember train finetune`",
        f"{desk.time(EMBER, 'train', 'finetune', runs=1, cold=False):.0f} s",
    )


if __name__ == "__main__":
    print("| what | figure |\n|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for row in rows(Desk(Path(scratch, "ember"), COURSE)):
            print("| " + " | ".join(row) + " |", flush=True)
