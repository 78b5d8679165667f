"""Train a small GPT on a rhyme, and let it write. Put in a text of your own, and larger sizes."""

import numpy as np

from ember import GPT, AdamW, Tokenizer, generate
from ember.pretraining import learning_rate, random_windows, train_step
from ember.text import build_vocabulary

TEXT = "one small step downhill, and then another, until the loss lies still. " * 20
CONTEXT, STEPS = 16, 200

rng = np.random.default_rng(0)
tokenizer = Tokenizer(build_vocabulary(TEXT))
ids = tokenizer.encode(TEXT)
model = GPT(len(tokenizer), CONTEXT, width=32, heads=4, layers=1, rng=rng)
optimizer = AdamW(model.parameters())
for step in range(STEPS):
    inputs, targets = random_windows(ids, CONTEXT, 8, rng)
    rate = learning_rate(step, STEPS, warmup=20, peak=0.02)
    loss = train_step(model, optimizer, inputs, targets, rate, max_norm=1)
print(f"loss {loss:.2f}")
print(tokenizer.decode(generate(model, tokenizer.encode("one small"), 60, rng, temperature=0)))
