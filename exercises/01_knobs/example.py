"""Predict a taxi fare with a line."""

from ember.basics import predict_line

print("4 km should cost", predict_line(4, w=2.5, b=3))
