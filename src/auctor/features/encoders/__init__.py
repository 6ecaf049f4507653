"""Pretrained transformer encoders: texts to vectors. These modules need the `neural` extra."""

SMALLEST_WINDOW, LARGEST_WINDOW = 8, 8192
