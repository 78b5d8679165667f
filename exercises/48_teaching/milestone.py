"""Teach a published model a manner of answering with LoRA, and judge it on examples kept back."""

import textwrap
from functools import partial

import numpy as np

from ember.chatting import END, chat_ids
from ember.conversation import Conversation
from ember.llama import Llama
from ember.lora import add_lora, reply_loss
from ember.optim import AdamW
from ember.pretrained import save_adapter
from ember.pretraining import clip_grad_norm_, learning_rate
from ember.tensor import no_grad
from ember.tokens import BytePairTokenizer
from ember_cli.kit.milestone import File, Outcome, Refusal, Run
from exercises.support.blowing_up import refusing_a_blow_up, steady
from exercises.support.chat_models import open_model, system_message
from exercises.support.cores import Cores
from exercises.support.data import FOLDER
from exercises.support.exchanges import Exchange, read_exchanges

SHIPPED = "ships_cook.csv"
LONGEST = 384
"""In tokens, for one example with its template."""
TOKENS_TO_TRAIN, TOKENS_TO_JUDGE, MOST_STEPS = 5_000, 800, 80
SHOWN, TOKENS_SHOWN = 2, 32
LOSS_LEFT = 0.8
"""The target is this share of the loss before training."""
Example = tuple[list[int], list[int]]


@refusing_a_blow_up()
def train(run: Run) -> Outcome:
    file = run.options["data"] or File(SHIPPED, (FOLDER / SHIPPED).read_text(encoding="utf-8"))
    exchanges, cores, rng = read_exchanges(file), Cores(), np.random.default_rng(run.seed)
    seen, kept_back = split(exchanges, rng)
    model, tokenizer = open_model(run.pretrained)
    system = system_message(run.pretrained)
    encode = partial(encoded, tokenizer, system, min(LONGEST, model.context), file.name)
    held_out = within(TOKENS_TO_JUDGE, map(encode, kept_back))
    order = np.concatenate([rng.permutation(len(seen)) for _ in range(passes(run, len(seen)))])
    chosen = (encode(seen[place]) for place in order[: run.options["steps"] or MOST_STEPS])
    examples = list(chosen) if run.options["steps"] else within(TOKENS_TO_TRAIN, chosen)

    def look() -> tuple[float, list[str]]:
        prompts = (exchange.prompt for exchange in kept_back[: min(SHOWN, len(held_out))])
        replies = [reply(model, tokenizer, system, prompt, cores) for prompt in prompts]
        return mean_loss(model, held_out, cores), replies

    loss_before, before = look()
    knobs = add_lora(model, run.options["rank"], run.options["blocks"], rng)
    optimizer, steps = AdamW(knobs), len(examples)
    for step in run.steps(steps):
        cores.adapt()
        loss = reply_loss(model, *examples[step])
        optimizer.zero_grad()
        loss.backward()
        clip_grad_norm_(knobs, 1.0)
        optimizer.lr = learning_rate(step, steps, steps // 10, run.options["rate"])
        optimizer.step()
        run.loss(steady(loss.item()))
    loss_after, after = look()

    rows = []
    for exchange, *replies in zip(kept_back, before, after):
        for label, text in zip(("You", "Before", "After"), (exchange.prompt, *replies)):
            rows += wrapped(label, text)
        rows.append("")
    losses = f"{loss_before:.2f} before, {loss_after:.2f} after"
    rows.append(f"Loss on {len(held_out)} held-out replies: {losses}.")
    rows.append(f"It trained {sum(knob.data.size for knob in knobs):,} new knobs, and no others.")
    save, target = partial(save_adapter, model), LOSS_LEFT * loss_before
    return Outcome(loss_after, target, "\n".join(rows), save, baseline=loss_before)


def split(exchanges: list[Exchange], rng: np.random.Generator) -> tuple[list, list]:
    """A fifth of the prompts are kept back, with every example that has one of them."""
    prompts = list(dict.fromkeys(exchange.prompt for exchange in exchanges))
    kept = {prompts[place] for place in rng.permutation(len(prompts))[: len(prompts) // 5]}
    shuffled = [exchanges[place] for place in rng.permutation(len(exchanges))]
    seen = [exchange for exchange in shuffled if exchange.prompt not in kept]
    return seen, [exchange for exchange in shuffled if exchange.prompt in kept]


def passes(run: Run, count: int) -> int:
    """Left to itself, it stops before it has seen an example often enough to memorise it."""
    return -(-run.options["steps"] // count) if run.options["steps"] else 3


def encoded(
    tokenizer: BytePairTokenizer, system: str | None, most: int, name: str, exchange: Exchange
) -> Example:
    opening = [] if system is None else [("system", system)]
    prompt = chat_ids([*opening, ("user", exchange.prompt)], tokenizer)
    answer = [*tokenizer.encode(exchange.reply), tokenizer.controls[END]]
    if (length := len(prompt) + len(answer)) > most:
        raise Refusal(
            f"{exchange.place} of {name} makes {length:,} tokens, and the limit is {most}. "
            "Shorten it, or leave it out."
        )
    return prompt, answer


def within(tokens: int, examples) -> list[Example]:
    """The first of them, until they add up to that many tokens. That bounds the time."""
    taken = []
    for prompt, answer in examples:
        taken.append((prompt, answer))
        if (tokens := tokens - len(prompt) - len(answer)) <= 0:
            break
    return taken


def mean_loss(model: Llama, examples: list[Example], cores: Cores) -> float:
    total = 0.0
    for prompt, answer in examples:
        cores.adapt()
        with no_grad():
            total += reply_loss(model, prompt, answer).item() * len(answer)
    return total / sum(len(answer) for _, answer in examples)


def reply(
    model: Llama, tokenizer: BytePairTokenizer, system: str | None, prompt: str, cores: Cores
) -> str:
    conversation, text = Conversation(model, tokenizer, np.random.default_rng(0), system), ""
    for piece in conversation.reply(prompt, TOKENS_SHOWN):
        cores.adapt()
        text += piece
    return f"{text} …" if len(conversation.reply_ids) == TOKENS_SHOWN else text


def wrapped(label: str, text: str) -> list[str]:
    indents = {"initial_indent": f"{label:<8}", "subsequent_indent": " " * 8}
    return textwrap.wrap(" ".join(text.split()), 76, max_lines=2, placeholder=" …", **indents) or [
        label
    ]
