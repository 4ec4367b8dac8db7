#!/usr/bin/env bash
# stage.sh BUILD FOLDER: installs a finished build with FOLDER as the root.
set -euo pipefail

# The log of a real install is what `ninja uninstall` reads, and it may be root's.
log=$1/meson-logs/install-log.txt
if [[ -e $log ]]; then
    mv -f "$log" "$log.kept"
    trap 'mv -f "$log.kept" "$log"' EXIT
else
    trap 'rm -f "$log"' EXIT
fi
meson install -C "$1" --no-rebuild --quiet --destdir "$2" >&2
