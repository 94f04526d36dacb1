#!/bin/sh
# Runs `lifesaver` for the view, the settings app and the watcher. The view shows the last line of an error.

bundled=$(cd -- "$(dirname -- "$0")" && pwd -P)/python
export @variables@

if [ -d "$bundled" ]; then
  unset PYTHONHOME PYTHONPATH XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME # The same from a shell as from Finder.
  export PYTHONNOUSERSITE=1 PYTHONDONTWRITEBYTECODE=1 # A new file would break the bundle's signature.
  export TCL_LIBRARY="$bundled/lib/tcl8.6" TK_LIBRARY="$bundled/lib/tk8.6"
  exec "$bundled/bin/python3" -P -m lifesaver "$@"
fi

if [ -n "$LIFESAVER_PYTHON" ]; then
  [ -x "$LIFESAVER_PYTHON" ] && exec "$LIFESAVER_PYTHON" -P -m lifesaver "$@"
  printf '%s\n' "$LIFESAVER_PYTHON is gone or out of reach; run \`lifesaver install\` again" >&2
  exit 1
fi

# Hosts pass on no PATH of the user's, and in the sandbox HOME is a container within the real home.
for folder in "${HOME%/Library/Containers/*}/.local/bin" /opt/homebrew/bin /usr/local/bin; do
  [ -x "$folder/lifesaver" ] && exec "$folder/lifesaver" "$@"
done
echo 'this saver holds no Python and found no lifesaver command; install that with pip and run `lifesaver install`' >&2
exit 1
