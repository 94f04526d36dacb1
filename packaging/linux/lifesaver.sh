#!/bin/sh
# Runs Lifesaver from the environment that installed it. Hosts give a saver a bare PATH.
# It takes the host's flags and XSCREENSAVER_WINDOW, and also /s, /c and /p ID.
exec $command "$@"
