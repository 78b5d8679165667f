"""ember: the machine-learning library that you are building, one gap at a time."""

# Course version 2 (d1ff5ad9). `ember update` reads this.
