"""Tests methods on texts whose authors are known, with no work or copy on both sides of a split."""
