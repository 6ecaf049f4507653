"""Whole jobs, one module per verb."""
