"""The settings: their schema, and reading and writing them as INI."""
