"""Lifesaver beside its peers, each figure a ratio measured in one run."""
