"""ember: the machine-learning library that you are building, one gap at a time."""

# Course version 2 (84901b76). `ember update` reads this.
