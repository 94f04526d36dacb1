"""The ecosystem lab: the editor's workbench with a panel for each part of an ecosystem."""
