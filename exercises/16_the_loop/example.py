"""Teach a network of Values to say whether two switches differ."""

from random import Random

from ember.neurons import MLP, train_step

rows, ys = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1]
model = MLP([2, 6, 1], Random(0))
for _ in range(400):
    train_step(model, rows, ys, 0.1)
for row in rows:
    print(row, f"{model.forward(row)[0].data:5.2f}")
