import numpy as np

from ember.projects.writer import train_writer
from ember.tensor import Tensor, no_grad
from ember_cli.kit.checks import require
from exercises.support.ombric import ombric

TARGET = 0.28
TRIPLES = 0.69  # What counts of triples in the same file score, on the same passages.
LONGEST_CONTEXT = 64
LINE = 36
VERSE = 3 * LINE
PASSAGES = VERSE  # One starts at each place in a verse.
TEXT = ombric(1000, seed=0)
kept = {}


def trained(folder):
    """The student's model and vocabulary, trained once for all the checks."""
    if "result" not in kept:
        path = folder / "ombric.txt"
        path.write_text(TEXT, encoding="utf-8", newline="\n")
        kept["result"] = train_writer(path, np.random.default_rng(0))
    result = kept["result"]
    require(
        isinstance(result, tuple | list) and len(result) == 2,
        f"It returned {type(result).__name__}, not a pair: the model, and then its vocabulary.",
    )
    model, vocabulary = result
    require(callable(model), "The first of the pair must be the model.")
    context = getattr(model, "context", None)
    require(
        isinstance(context, int | np.integer) and 1 <= context <= LONGEST_CONTEXT,
        f"The model's `context` must be a whole number from 1 to {LONGEST_CONTEXT}, not {context}.",
    )
    require(isinstance(vocabulary, dict), "The second of the pair must be the vocabulary, a dict.")
    missing = sorted(set(TEXT) - set(vocabulary))
    require(not missing, f"The vocabulary has no id for {missing[:5]}, which the file holds.")
    ids = [vocabulary[character] for character in set(TEXT)]
    require(
        all(isinstance(it, int | np.integer) and it >= 0 for it in ids)
        and len(set(ids)) == len(ids),
        "Each character needs an id of its own: a whole number, 0 or more.",
    )
    if hasattr(model, "eval"):
        model.eval()
    return model, {character: vocabulary[character] for character in sorted(set(TEXT))}


def log_chances(model, vocabulary, texts):
    """For each text, the log-probability of every id that could follow. The model sees no more."""
    ids = np.array([[vocabulary[letter] for letter in text[-model.context :]] for text in texts])
    with no_grad():
        logits = model(ids)
    require(isinstance(logits, Tensor), f"The model gave {type(logits).__name__}, not a Tensor.")
    require(
        logits.ndim == 3
        and logits.shape[:2] == ids.shape
        and logits.shape[2] > max(vocabulary.values()),
        f"For ids of shape {ids.shape}, the model gave {logits.shape}. "
        "It needs a logit for every id of the vocabulary, at every position.",
    )
    last = logits.data[:, -1].astype(float)
    require(
        np.isfinite(last.max(axis=1)).all(),
        "The model's logits are not all finite. Did training blow up? Try a lower rate.",
    )
    return last - np.logaddexp.reduce(last, axis=1, keepdims=True)


def held_out_loss(folder):
    """The loss on a line's worth of each of many fresh passages, revealed a character at a time."""
    model, vocabulary = trained(folder)
    if "loss" not in kept:
        passages = [ombric(2, seed=100 + number)[number:] for number in range(PASSAGES)]
        losses = []
        for end in range(LONGEST_CONTEXT, LONGEST_CONTEXT + LINE):
            chances = log_chances(model, vocabulary, [passage[:end] for passage in passages])
            answers = [vocabulary[passage[end]] for passage in passages]
            losses.append(-chances[np.arange(PASSAGES), answers])
        kept["loss"] = float(np.mean(losses))
    return kept["loss"]


def writing(model, vocabulary):
    """A verse's worth of what the model writes, at a temperature of 0.7."""
    rng, text = np.random.default_rng(0), ombric(1, seed=1)
    for _ in range(VERSE):
        scores = log_chances(model, vocabulary, [text])[0, list(vocabulary.values())] / 0.7
        text += list(vocabulary)[(scores + rng.gumbel(size=len(scores))).argmax()]
    return "\n".join(text[VERSE:].splitlines()[:4])


def test_returns(tmp_path):
    """It returns a model and a vocabulary that fit each other."""
    log_chances(*trained(tmp_path), [TEXT[:LONGEST_CONTEXT]])


def test_beats_triples(tmp_path):
    """The model does better than counting triples of characters."""
    loss = held_out_loss(tmp_path)
    require(
        loss < TRIPLES,
        f"The held-out loss is {loss:.3f}, and counting triples gets {TRIPLES}. Print the loss as "
        "you train. If it stays high, look at the rate, the steps and the context. If it gets low, "
        "look at the batches: are they fresh, with each target the character after its input?",
    )


def test_target(tmp_path):
    """Its loss on held-out verse is 0.28 or less."""
    loss = held_out_loss(tmp_path)
    print(f"Held-out loss {loss:.3f}, target {TARGET}. Your model writes:")
    print(writing(*trained(tmp_path)))
    require(
        loss <= TARGET,
        f"The held-out loss is {loss:.3f}, and the target is {TARGET}. Near 0.5, a model can spell "
        "but has to guess how each word begins. Can yours see several words back, and has it had "
        "enough steps to learn where to look?",
    )
