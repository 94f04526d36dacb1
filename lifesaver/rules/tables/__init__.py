"""Rules of up to 256 states that a table or a tree gives: those in Golly's .rule files, and the built-in ones."""
