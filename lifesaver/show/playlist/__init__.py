"""Which scene comes next."""
