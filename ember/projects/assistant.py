"""The project of Part VI: from a few examples to a chat model with a new habit."""

from numpy.random import Generator

from .. import chatting, lora, optim, pretraining
from ..llama import Llama
from ..tokens import BytePairTokenizer


def teach(
    model: Llama, tokenizer: BytePairTokenizer, examples: list[tuple[str, str]], rng: Generator
) -> None:
    """Change the model, so that it answers new questions in the manner of these examples.

    The model is the tiny chat model, and each of the 41 examples is a pair
    of strings: a question, and its answer in the new manner. The model is
    then asked 20 other questions, whose answers it knew before. Each is a
    conversation of one message, from "user", and is answered greedily. At
    least 15 replies must be exactly right: the true fact, in the new
    manner, and then the end mark.

    Change the model that you are given, and return nothing. You have 20
    seconds, and one can be enough. Take all randomness from `rng`.
    """
    # --- gap L48.teach ---
    raise NotImplementedError("Train the tiny chat model to answer in the manner of the examples.")
    # --- end ---
