"""Open-set probabilities and decisions from the scores of any attribution method."""
