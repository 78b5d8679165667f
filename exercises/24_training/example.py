"""Fit a wave with a small network."""

import numpy as np

from ember import SGD, Tensor, fit, mse_loss, nn

rng = np.random.default_rng(0)
x = rng.uniform(-3, 3, (200, 1))
model = nn.Sequential(nn.Linear(1, 16, rng), nn.Tanh(), nn.Linear(16, 1, rng))
optimizer = SGD(model.parameters(), lr=0.1)
losses = fit(model, mse_loss, optimizer, Tensor(x), Tensor(np.sin(x)), 100, 20, rng)
print(model)
print(f"The loss fell from {losses[0]:.3f} to {losses[-1]:.3f}.")
print(f"sin(1) is 0.84, and the model says {model(Tensor([[1]])):.2f}.")
