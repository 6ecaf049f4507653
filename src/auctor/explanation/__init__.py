"""Finds a result's evidence again in the texts. It runs only when a report is asked for."""
