"""The small GPT of the scene `attention`. scripts/train_name_writer.py trains it.

Nothing here may import `ember.saving`, even by way of another module. A process in which the
library could have touched files is not used again, and a new one for each key is slow.
"""

from string import ascii_lowercase

import numpy as np

from ember.text import build_vocabulary
from ember.transformer import GPT
from exercises.support.data import FOLDER

FILE = FOLDER / "name_writer.npz"
ALPHABET = "." + ascii_lowercase  # The dot stands between names.
VOCABULARY = build_vocabulary(ALPHABET)
CONTEXT, WIDTH, HEADS = 16, 48, 4
LAYERS = 1  # So that every head looks straight at the characters.


def trained() -> GPT:
    model = GPT(len(VOCABULARY), CONTEXT, WIDTH, HEADS, LAYERS, np.random.default_rng(0))
    with np.load(FILE) as archive:
        model.load_state_dict({name: archive[name].astype(np.float32) for name in archive})
    return model
