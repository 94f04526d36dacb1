"""The pattern editor, and the workbench that it shares with the ecosystem lab."""
