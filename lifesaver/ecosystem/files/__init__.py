"""An ecosystem's folder: its tables, and the results of a run."""
