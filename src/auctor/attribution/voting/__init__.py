"""Seven classifiers in a soft vote. scikit-learn and XGBoost train them; plain arrays hold what they learn."""

from auctor.attribution.voting.vote import SoftVote

__all__ = ["SoftVote"]
