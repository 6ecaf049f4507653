"""Splits, calibration and other statistics on arrays."""
