"""Help with a failing gap: name the mistake, point at it, and show the code running."""
