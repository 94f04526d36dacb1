"""The saver and the watcher beside other real programs: hosts, lockers, window managers and sway."""
