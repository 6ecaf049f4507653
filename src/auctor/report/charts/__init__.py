"""Kinds of figure: numbers and names in, a `Drawing` out."""
