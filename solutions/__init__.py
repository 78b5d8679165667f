"""ember: the machine-learning library that you are building, one gap at a time.

`from ember import Tensor` works, and so does `ember.nn.Linear`. A file is opened only when one of
its names is asked for, so a mistake in a late lesson cannot get in the way of an early one.
"""

from typing import Any

# Course version 3 (fead9135). `ember update` reads this.

HOMES = {
    "value": ["Value"],
    "tensor": ["Tensor", "no_grad"],
    "module": ["Module", "Parameter"],
    "nn": [],
    "optim": ["SGD", "Adam", "AdamW"],
    "losses": ["mse_loss", "cross_entropy", "softmax", "log_softmax"],
    "metrics": ["accuracy", "confusion_matrix"],
    "training": ["fit"],
    "saving": ["save", "load"],
    "transformer": ["GPT"],
    "writing": ["generate"],
    "checkpoints": ["Tokenizer", "save_gpt", "load_gpt"],
    "binary": ["sigmoid", "binary_cross_entropy", "precision_and_recall"],
    "llama": ["Llama"],
    "pretrained": ["load_pretrained", "load_adapter", "save_adapter"],
    "conversation": ["Conversation"],
}
__all__ = ["nn", "optim", *(name for names in HOMES.values() for name in names)]


def __getattr__(name: str) -> Any:
    """Python calls this for a name that the file does not have."""
    if name not in __all__ and name not in HOMES:
        raise AttributeError(f"ember has no {name!r}.")
    from .finding import fetch

    return fetch(name, HOMES)


def __dir__() -> list[str]:
    return __all__
