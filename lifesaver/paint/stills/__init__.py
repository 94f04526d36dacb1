"""Pictures that stand still: of a pattern, and of Lifesaver's own emblem."""
