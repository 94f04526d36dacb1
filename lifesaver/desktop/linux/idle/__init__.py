"""The watcher, for desktops that start no saver: how long the user has been idle, and what holds the saver off."""
