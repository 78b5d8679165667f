"""The project of Part VI: from a few examples to a chat model with a new habit."""

from numpy.random import Generator

from .. import chatting, lora, optim
from ..llama import Llama
from ..tokens import BytePairTokenizer


def teach(
    model: Llama, tokenizer: BytePairTokenizer, examples: list[tuple[str, str]], rng: Generator
) -> None:
    """Change the model, so that it answers new questions in the manner of these examples."""
    # --- gap L48.teach ---
    raise NotImplementedError("Write it.")
    # --- end ---
