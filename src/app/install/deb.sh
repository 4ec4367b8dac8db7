#!/usr/bin/env bash
# deb.sh BUILD FOLDER: packs a finished build as a .deb in FOLDER, and prints its path.
set -euo pipefail
umask 022

here=$(dirname "$(realpath "$0")")
build=$(realpath "$1")
folder=$(realpath "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# wend finds its data from its own place, so a build for any prefix will do for /usr.
"$here/stage.sh" "$build" "$work/staged"
program=$(find staged -type f -path '*/bin/wend')
mkdir -p root/DEBIAN debian
mv "${program%/bin/wend}" root/usr

strip --remove-section=.comment root/usr/bin/wend
mv root/usr/share/zsh/{site-functions,vendor-completions}
mv root/usr/share/doc/wend/{CHANGELOG.md,changelog}
gzip -9n root/usr/share/man/man1/wend.1 root/usr/share/doc/wend/changelog
chmod -R u=rwX,go=rX root

version=$(root/usr/bin/wend --version)
version=${version#wend }
architecture=$(dpkg --print-architecture)
touch debian/control # dpkg-shlibdeps insists on one
libraries=$(dpkg-shlibdeps -O root/usr/bin/wend)

# GIO loads its TLS and proxy modules at run time, where dpkg-shlibdeps cannot see them.
cat >root/DEBIAN/control <<CONTROL
Package: wend
Version: $version
Architecture: $architecture
Maintainer: The wend project
Installed-Size: $(du -sk --apparent-size root/usr | cut -f1)
Depends: ${libraries#shlibs:Depends=}, ca-certificates, glib-networking
Suggests: ncurses-term
Section: games
Priority: optional
Description: terminal MUD client with a mapper
 wend reads rooms and maze diagrams from a game's text, keeps the map in
 SQLite, and walks you wherever you name. It has triggers, aliases and Lua,
 and plays Chinese and Western games alike. Try it with "wend demo".
CONTROL
(cd root && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)

package=$folder/wend_${version}_$architecture.deb
dpkg-deb --root-owner-group --build root "$package" >/dev/null
echo "$package"
