"""Learn a taxi's prices from five receipts."""

from ember.basics import fit_line

km, fares = [1, 2, 3, 5, 8], [5.6, 7.9, 10.4, 15.6, 22.9]
w, b = fit_line(km, fares, 0.02, 2000)
print(f"It costs {w:.2f} a km, and {b:.2f} for getting in.")
