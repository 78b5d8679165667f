"""Train the GPT of the scene `attention`: python -m scripts.train_name_writer"""

import sys
from dataclasses import replace

import numpy as np

import solutions

sys.modules["ember"] = solutions  # The course's modules import the library by that name.


def main() -> None:
    from ember.pretraining import text_loss
    from ember.saving import save
    from ember.text import encode
    from exercises.support.data import names
    from exercises.support.gpt import SHORT, Trainer, new_model
    from exercises.support.name_writer import (
        CONTEXT,
        FILE,
        HEADS,
        LAYERS,
        VOCABULARY,
        WIDTH,
        trained,
    )

    recipe = replace(SHORT, context=CONTEXT, width=WIDTH, heads=HEADS, layers=LAYERS, steps=3000)
    rng = np.random.default_rng(0)
    ids = encode(f".{'.'.join(rng.permutation(names()))}.", VOCABULARY)
    seen, held_out = np.split(ids, [len(ids) * 9 // 10])
    model = new_model(recipe, len(VOCABULARY), rng)
    trainer = Trainer(model, recipe, seed=0)
    for _ in range(recipe.steps):
        trainer.take_step(seen)
    save({name: array.astype(np.float16) for name, array in model.state_dict().items()}, FILE)
    for part, text in ("training", seen), ("held-out", held_out):
        print(f"{part} loss {text_loss(trained(), text, CONTEXT):.2f}")


if __name__ == "__main__":
    main()
