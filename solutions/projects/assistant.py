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
    end = tokenizer.controls[chatting.END]
    optimizer = optim.AdamW(lora.add_lora(model, rank=4, blocks=2, rng=rng), lr=0.005)
    for _ in range(200):
        question, answer = examples[rng.integers(len(examples))]
        prompt = chatting.chat_ids([("user", question)], tokenizer)
        optimizer.zero_grad()
        lora.reply_loss(model, prompt, [*tokenizer.encode(answer), end]).backward()
        optimizer.step()
    # --- end ---
