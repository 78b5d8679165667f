"""Time the course's GPT against PyTorch: python benchmarks/gpt.py TEXT

Each row trains on the first nine tenths of the text, in a fresh process, and is scored on every
character of the last tenth but its first, read in runs of the model's context that do not overlap.
Times cover training alone, except in the last row, which is the whole milestone with its samples.
It needs PyTorch, and Linux or macOS.
"""

import argparse
import importlib
import os
import resource
import runpy
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from multiprocessing import get_context
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT))
sys.modules["ember"] = importlib.import_module("solutions")  # The course, with every gap filled.
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # A second thread gains NumPy little at these sizes.

import numpy as np  # noqa: E402

from ember.arrays import Array  # noqa: E402
from ember.checkpoints import load_gpt  # noqa: E402
from ember.tensor import no_grad  # noqa: E402
from ember.text import build_vocabulary, encode  # noqa: E402
from ember_cli.course.course import Course  # noqa: E402
from ember_cli.kit.milestone import Run  # noqa: E402
from exercises.support.gpt import SHORT, Recipe, Trainer, new_model  # noqa: E402

NANOGPT = Recipe(
    context=64,
    width=128,
    heads=4,
    layers=4,
    batch_size=12,
    steps=2000,
    peak=1e-3,
    beta1=0.9,
    weight_decay=0.1,
)


@dataclass(frozen=True)
class Job:
    text: str
    seed: int
    steps_scale: float

    def scaled(self, recipe: Recipe) -> Recipe:
        return replace(recipe, steps=max(1, round(recipe.steps * self.steps_scale)))

    def data(self) -> tuple[Array, Array, int]:
        """The training ids, the held-out ids and the size of the vocabulary."""
        vocabulary = build_vocabulary(self.text)
        ids = encode(self.text, vocabulary)
        cut = len(ids) * 9 // 10
        return ids[:cut], ids[cut:], len(vocabulary)


@dataclass(frozen=True)
class Row:
    steps: int
    loss: float
    seconds: float
    cpu_seconds: float
    megabytes: tuple[float, ...] = ()


def timed(work: Callable[[], Any]) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - cpu


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def score(logits_of: Callable[[Array], Array], ids: Array, context: int) -> float:
    total = 0.0
    with no_grad():
        for start in range(0, len(ids) - 1, context):
            run = ids[start : start + context + 1]
            logits = logits_of(run[None, :-1])[0].astype(float)
            right = logits[np.arange(len(logits)), run[1:]]
            total += (np.logaddexp.reduce(logits, axis=1) - right).sum()
    return total / (len(ids) - 1)


def in_pytorch(job: Job, model_name: str, recipe: Recipe) -> Row:
    import gpt_in_pytorch  # Here, so that PyTorch's memory stays out of the other rows.

    seen, held_out, vocab_size = job.data()
    recipe = job.scaled(recipe)
    setup = getattr(gpt_in_pytorch, model_name)(recipe, vocab_size, job.seed)
    times = timed(lambda: gpt_in_pytorch.train(setup, recipe, seen, job.seed))
    return Row(recipe.steps, score(setup[0].logits, held_out, recipe.context), *times)


def in_ember(job: Job, recipe: Recipe) -> Row:
    seen, held_out, vocab_size = job.data()
    recipe, rng = job.scaled(recipe), np.random.default_rng(job.seed)
    model = new_model(recipe, vocab_size, rng)
    trainer = Trainer(model, recipe, job.seed)
    times = timed(lambda: [trainer.take_step(seen) for _ in range(recipe.steps)])
    return Row(recipe.steps, score(lambda ids: model(ids).data, held_out, model.context), *times)


def milestone(job: Job) -> Row:
    train = runpy.run_path(str(ROOT / "exercises/40_writing/milestone.py"))["train"]
    peaks: dict[int, float] = {}

    def watch(progress: dict[str, Any]) -> bool:
        peaks[progress["step"]] = peak_megabytes()
        return progress["step"] < progress["total"] * job.steps_scale

    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/gpt.npz"
        options = Course(ROOT).find_milestone("gpt").milestone.options
        run = Run(job.seed, job.text, watch, {option.name: option.default for option in options})
        times = timed(lambda: train(run).save(path))
        late = peak_megabytes()
        model, _ = load_gpt(path)
    steps = max(peaks)
    early = next(peak for step, peak in peaks.items() if step >= steps / 10)
    loss = score(lambda ids: model(ids).data, job.data()[1], model.context)
    return Row(steps, loss, *times, (early, late))


def measure(name: str, work: Callable[..., Row], *arguments: Any) -> Row:
    """Run the work in a process of its own, and print its row of the table."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        row = pool.submit(work, *arguments).result()
    figures = f"{row.steps:,} | {row.loss:.3f} | {row.seconds:.1f} | {row.cpu_seconds:.1f}"
    print(f"| {name} | {figures} |", flush=True)
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="a UTF-8 file, such as Tiny Shakespeare")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps-scale", type=float, default=1.0, help="below 1, for a quick trial")
    options = parser.parse_args()
    if not options.text.is_file():
        parser.error(f"{options.text} is not a file")
    job = Job(options.text.read_text(encoding="utf-8-sig"), options.seed, options.steps_scale)

    print("| run | steps | held-out loss | seconds | CPU seconds |\n|---|--:|--:|--:|--:|")
    nanogpt = measure(
        "nanoGPT's CPU recipe, PyTorch, 2 threads", in_pytorch, job, "nanogpt", NANOGPT
    )
    short = measure("short recipe, ember, 1 thread", in_ember, job, SHORT)
    same = measure("short recipe, PyTorch, 2 threads", in_pytorch, job, "ours", SHORT)
    default = measure("default settings, ember, 1 thread", milestone, job)

    print("\n| ember's short recipe, over | seconds | CPU seconds |\n|---|--:|--:|")
    for name, other in ("nanoGPT's CPU recipe", nanogpt), ("the same model and recipe", same):
        wall, cpu = short.seconds / other.seconds, short.cpu_seconds / other.cpu_seconds
        print(f"| {name} in PyTorch | {wall:.2f} | {cpu:.2f} |")
    early, late = default.megabytes
    print(
        f"\nPeak memory with default settings: {early:.0f} MB after a tenth of the steps, "
        f"{late:.0f} MB at the end."
    )


if __name__ == "__main__":
    main()
