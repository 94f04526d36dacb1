"""The board for rules that a table or a tree gives. It works out only the cells next to a change."""
