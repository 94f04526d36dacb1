"""The settings dialog: pages that all work on one draft, beside a preview."""
