"""The methods that need the `neural` extra. They share one training loop."""
