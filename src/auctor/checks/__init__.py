"""Finds what would make a result worthless: a module for each kind of finding, and guards for the other verbs."""
