"""Trains the default method on more texts than fit in memory as rows of features."""
