"""Strings to prepared text, words and sentences."""
