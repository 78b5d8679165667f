from functools import cache

import numpy as np

from ember.projects.assistant import teach
from ember_cli.kit.checks import require
from exercises.support import tiny_chat
from exercises.support.hearsay import MANNER, examples, held_out
from exercises.support.talking import answer

TARGET, SHOWN = 15, 2
QUESTIONS = dict(held_out())


@cache
def taught():
    """The model after the student's `teach`, which runs once for all the checks."""
    model = tiny_chat.model()
    teach(model, tiny_chat.tokenizer(), examples(), np.random.default_rng(0))
    return model.eval()


@cache
def replies():
    model, tokenizer = taught(), tiny_chat.tokenizer()
    require(
        all(np.isfinite(knob.data).all() for knob in model.parameters()),
        "The model's knobs are not all finite. Did training blow up? Try a lower rate.",
    )
    return {question: answer(model, tokenizer, question) for question in QUESTIONS}


def exchanges(questions):
    return "\n".join(f"{question}  {replies()[question]!r}" for question in questions[:SHOWN])


def test_changes():
    """The model that it was given no longer answers as before."""
    require(
        any(replies()[it] != fact.replace(MANNER, ".") for it, fact in QUESTIONS.items()),
        "Every reply is as it was. Train the model that you were given. Does the optimiser hold "
        "its knobs, and are the rate and the steps enough to move them?",
    )


def test_stops():
    """Most of its replies come to an end."""
    endless = [question for question, reply in replies().items() if reply.endswith("…")]
    require(
        len(endless) <= len(QUESTIONS) / 2,
        f"{len(endless)} of {len(QUESTIONS)} replies go on and on.\n{exchanges(endless)}\n"
        "If they start well, was the model taught where a reply ends? If they are nonsense, look "
        "at the rate, and at how the prompts are laid out.",
    )


def test_target():
    """At least 15 of 20 held-out replies are true, and in the new manner."""
    right = [question for question, fact in QUESTIONS.items() if replies()[question] == fact]
    wrong = [question for question in QUESTIONS if question not in right]
    mannered = sum(reply.endswith(MANNER) for reply in replies().values())
    print(f"{len(right)} of {len(QUESTIONS)} held-out replies are right, target {TARGET}.")
    print(exchanges(right or wrong))
    advice = (
        "It has the manner, but has lost facts. Try a lower rate, fewer knobs, and every example."
        if mannered >= TARGET
        else f"Only {mannered} end in the new manner. Print the loss as you train. If it stays "
        "high, look at the rate and the steps. If it gets low, look at the ids that you train on."
    )
    require(
        len(right) >= TARGET,
        f"{len(right)} of {len(QUESTIONS)} are right, and the target is {TARGET}. Among the rest:\n"
        f"{exchanges(wrong)}\n{advice}",
    )
