"""Words as cells."""
