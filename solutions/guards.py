"""Refusals, for calls that would otherwise give a wrong answer without a word.

No lesson needs you to read this file. Each function either raises an error that names the cause,
or returns its argument in the plain form that the gaps expect.
"""

from collections.abc import Sized
from typing import Any

import numpy as np

from .arrays import Array, Shape

NUMPY = np.ndarray, np.generic


def plain(thing: Any) -> Array:
    """Return the numbers of a tensor, an array or a list, as an array."""
    array = np.asarray(thing.data if hasattr(thing, "links") else thing)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"Wanted real numbers, not {thing!r:.60}.")
    return array


def as_floats(data: Any) -> Array:
    """Return a tensor's data. NumPy floats keep their dtype, and other numbers become float32."""
    if type(data) is np.ndarray and data.dtype.kind == "f":  # By far the commonest, so it is first.
        return data
    if isinstance(data, NUMPY) and data.dtype.kind == "f":
        return np.asarray(data)
    return plain(np.asarray(data)).astype(np.float32)


def as_sizes(sizes: tuple[Any, ...]) -> Shape:
    """Return the sizes that were given one by one, or all together in a tuple or a list."""
    return tuple(sizes[0]) if len(sizes) == 1 and isinstance(sizes[0], tuple | list) else sizes


def as_dims(dim: Any, ndim: int) -> Any:
    """Return one axis, a tuple of axes, or None. As in PyTorch, no axes at all mean every axis."""
    if type(dim) is int and ndim:
        return dim
    if hasattr(dim, "links"):
        raise TypeError("dim is the number of an axis, not a tensor.")
    if isinstance(dim, tuple | list):
        dim = tuple(dim) or None
    return None if ndim == 0 and dim in (0, -1, (0,), (-1,)) else dim


def as_index(index: Any) -> Any:
    """Return an index with an array in place of each tensor."""
    if isinstance(index, tuple):
        return tuple([part if type(part) is slice else as_index(part) for part in index])
    if not hasattr(index, "links"):
        return index
    if index.data.dtype.kind == "f":
        raise IndexError(
            "A tensor of floats could mean places or a mask. Index with a list, an array, or the "
            "direct result of a comparison or of `argmax`."
        )
    return index.data


def whole_numbers(thing: Any, what: str) -> Array:
    """Return an array of ints. Floats will do if they are whole, as those of a tensor may be."""
    array = plain(thing)
    if array.dtype.kind in "iu":
        return array
    if array.dtype.kind == "b":
        raise TypeError(f"{what} must be made of whole numbers, not of True and False.")
    if not (np.isfinite(array).all() and (array == array.round()).all()):
        raise ValueError(f"{what} must be made of whole numbers, not of fractions or nan.")
    return array.astype(int)


def as_ids(thing: Any, count: int, what: str = "The ids") -> Array:
    """Return whole numbers from 0 to count - 1. NumPy would read -1 as the last."""
    ids = whole_numbers(thing, what)
    if ids.size and not 0 <= ids.min() <= ids.max() < count:
        wrong = ids.min() if ids.min() < 0 else ids.max()
        raise IndexError(f"{what} must be from 0 to {count - 1}, and one is {wrong}.")
    return ids


def as_text(ids: Any, least: int, vocab_size: int | None = None) -> Array:
    """Return a flat array of at least that many ids."""
    text = whole_numbers(ids, "The ids") if vocab_size is None else as_ids(ids, vocab_size)
    if text.ndim != 1 or len(text) < least:
        raise ValueError(f"Wanted a row of {least} or more ids, not the shape {text.shape}.")
    return text


def as_classes(targets: Any, scores: Shape) -> Array:
    """Return one class for each row of a table of scores."""
    if len(scores) != 2 or 0 in scores or plain(targets).shape != scores[:1]:
        raise ValueError(
            "Wanted scores of shape (n, classes) and targets of shape (n,), with n at least 1, "
            f"not {scores} and {plain(targets).shape}."
        )
    return as_ids(targets, scores[1], "The targets")


def as_answers(targets: Any, scores: Shape) -> Array:
    """Return a 1 or a 0 for each score. True and False will do."""
    answers = plain(targets)
    if len(scores) != 1 or 0 in scores or answers.shape != scores:
        raise ValueError(
            "Wanted scores and targets of one shape (n,), with n at least 1, "
            f"not {scores} and {answers.shape}."
        )
    if not ((answers == 0) | (answers == 1)).all():
        raise ValueError("Each target must be 1 for yes or 0 for no.")
    return answers.astype(int)


def as_cells(cells: Any) -> Array:
    """Return a flat array of floats, in which nan may stand for an empty cell."""
    column = plain(cells).astype(float, copy=False)
    if column.ndim != 1 or np.isinf(column).any():
        raise ValueError(f"Wanted one column of finite numbers or nan, not {cells!r:.60}.")
    return column


def as_scores(thing: Any) -> Array:
    """Return an array with no nan, which `argmax` would take for the highest score."""
    scores = plain(thing)
    if np.isnan(scores).any():
        raise ValueError("The scores hold nan. Has the training blown up?")
    return scores


def as_list(ids: Any) -> Any:
    """Return a tensor's numbers as ints. Anything else is left as it is."""
    return as_text(ids, least=0).tolist() if hasattr(ids, "links") else ids


def as_logits(thing: Any) -> Array:
    """Return a flat array of scores, of which at least one is a possible choice."""
    logits = plain(thing)
    if logits.ndim != 1 or not logits.size:
        raise ValueError(f"Wanted one logit for each token, not the shape {logits.shape}.")
    if not np.isfinite(logits.max()):
        raise ValueError(f"The logits hold {logits.max()}. Has the training blown up?")
    return logits


def as_weights(thing: Any) -> Array:
    """Return a flat array that can serve as chances."""
    weights = plain(thing)
    if weights.ndim != 1 or not weights.size:
        raise ValueError(f"Wanted one weight for each id, not the shape {weights.shape}.")
    lowest, highest = weights.min(), weights.max()
    if not (lowest >= 0 and 0 < highest < np.inf):
        raise ValueError(
            "Weights must be finite, with none negative and some positive. "
            f"These run from {lowest} to {highest}."
        )
    return weights


def as_mask(mask: Any) -> Any:
    """Return a mask of floats, or None. Libraries disagree on whether True hides or shows."""
    if mask is not None and plain(mask).dtype.kind != "f":
        raise TypeError(
            "A mask is added to the scores, so it holds floats: 0 to show, and minus infinity to "
            "hide. From True and False, `np.where(visible, 0, -np.inf)` makes one."
        )
    return mask


def at_least(least: float, **settings: float) -> None:
    """Refuse a setting that is below `least`, or is nan."""
    for name, setting in settings.items():
        if isinstance(setting, tuple | list | str) or not setting >= least:
            raise ValueError(f"{name} must be one number, at least {least}, not {setting!r}.")


def sizes(**settings: Any) -> None:
    """Refuse a size that is not one whole number, from 1 up."""
    for name, setting in settings.items():
        if not isinstance(setting, int | np.integer):
            raise TypeError(f"{name} must be one whole number, not {setting!r:.40}.")
    at_least(1, **settings)


def generator(rng: Any) -> None:
    if rng is None or isinstance(rng, int):
        raise TypeError(f"rng must be a generator, such as np.random.default_rng(0), not {rng}.")


def fractions(**settings: float) -> None:
    """Refuse a setting that is not at least 0 and below 1."""
    for name, setting in settings.items():
        if not 0 <= setting < 1:
            raise ValueError(f"{name} must be at least 0 and below 1, not {setting}.")


def last_size(x: Any, size: int, layer: object) -> None:
    """Refuse an input whose rows are not as wide as the layer."""
    if (shape := getattr(x, "shape", None)) is None:
        raise TypeError(f"A layer takes a tensor, not a {type(x).__name__}. `Tensor(x)` makes one.")
    if shape[-1:] != (size,):
        name = type(layer).__name__
        raise ValueError(f"This {name} takes the shape (..., {size}), not {shape}.")


def window_fits(shape: Shape, size: int, stride: int, padding: int = 0) -> None:
    """Refuse what is no batch of pictures, or has no room for one window."""
    at_least(1, size=size, stride=stride)
    at_least(0, padding=padding)
    if len(shape) != 4 or min(shape[2:]) + 2 * padding < size:
        raise ValueError(
            f"Wanted pictures of shape (n, channels, height, width) with room for a window of "
            f"{size} by {size}, not {shape}."
        )


def paired(inputs: Sized, targets: Sized) -> None:
    """Refuse examples that do not each have one target."""
    if not (hasattr(inputs, "shape") and hasattr(targets, "shape")):
        raise TypeError("The inputs and the targets must be tensors or arrays, not lists.")
    if len(inputs) != len(targets):
        raise ValueError(f"There are {len(inputs)} inputs, but {len(targets)} targets.")


def finite(**tables: Any) -> None:
    """Refuse examples with nan or infinity: one is enough to turn every knob into nan."""
    for name, table in tables.items():
        numbers = plain(table)
        if not np.isfinite(numbers).all():
            place = np.argwhere(~np.isfinite(numbers))[0]
            raise ValueError(
                f"The {name} hold {numbers[tuple(place)]}, first in row {place[0]}. "
                "Fill in or drop such rows."
            )


def as_knobs(parameters: Any) -> list[Any]:
    """Return a list of leaf tensors, each once. A loop over one tensor would give its rows."""
    knobs = [parameters] if hasattr(parameters, "links") else list(parameters)
    if not all(hasattr(knob, "links") for knob in knobs):
        raise TypeError("Wanted a list of tensors, such as `model.parameters()`.")
    if any(knob.links for knob in knobs):
        raise ValueError(
            "Only a leaf keeps a grad, and one of these is the result of an operation."
        )
    return list(dict.fromkeys(knobs))


def trains(optimizer: Any, model: Any) -> None:
    """Refuse an optimiser that was made for another model."""
    knobs = set(model.parameters())
    if knobs and knobs.isdisjoint(optimizer.parameters):
        raise ValueError("The optimiser holds none of this model's parameters. Make it a new one.")


def as_state(state: Any) -> dict[str, Array]:
    """Return a dict of arrays under names that a file gives back as they were."""
    if not isinstance(state, dict):
        raise TypeError("Wanted a dict of arrays, such as `model.state_dict()`.")
    for name in state:
        if not isinstance(name, str) or not name.isprintable() or "\\" in name:
            raise TypeError(
                f"A saved array needs a plain string as its name, not {name!r}. "
                "`save_gpt` keeps a vocabulary and merges with their model."
            )
        if isinstance(state[name], dict):
            raise TypeError(f"{name!r} holds a dict. Save each state dict in a file of its own.")
    return {name: plain(it) if hasattr(it, "links") else it for name, it in state.items()}


def same_shapes(wanted: dict[str, Any], found: dict[str, Any]) -> None:
    """Refuse a state dict with other names or shapes, and say just what differs."""
    faults = [f"it lacks {name}" for name in wanted if name not in found]
    faults += [f"it has an extra {name}" for name in found if name not in wanted]
    faults += [
        f"its {name} has the shape {found[name].shape}, not {array.shape}"
        for name, array in wanted.items()
        if found.get(name, array).shape != array.shape
    ]
    if faults:
        more = f"; and {len(faults) - 4} more" if faults[4:] else ""
        is_gpt = {"sizes", "vocabulary"} <= found.keys() - wanted.keys()
        advice = " This is a whole saved GPT, which `ember.load_gpt(path)` opens." if is_gpt else ""
        raise ValueError(
            f"The state does not fit: {'; '.join(faults[:4])}{more}.{advice}"
        ) from None
