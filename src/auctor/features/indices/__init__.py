"""The textual complexity indices of Nitu and Dascalu (2024), in six families."""

from auctor.features.indices.catalogue import FAMILIES, describe
from auctor.features.indices.transformer import ComplexityIndices

__all__ = ["FAMILIES", "ComplexityIndices", "describe"]
