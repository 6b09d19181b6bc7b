#!/bin/sh
# Checks the Go version and installs the system packages that are missing.
# With the argument "test", it also installs those that the tests need.
set -eu
go=${GO:-go}
needed=$(sed -n 's/^go \([0-9]*\.[0-9]*\).*/\1/p' go.mod)

if ! command -v "$go" >/dev/null; then
	echo "Go $needed or later is needed, and no Go was found. See https://go.dev/doc/install" >&2
	exit 1
fi
found=$(cd / && "$go" env GOVERSION | sed 's/^[^0-9]*\([0-9]*\.[0-9]*\).*/\1/')
if [ "$(printf '%s\n%s\n' "$needed" "$found" | sort -t. -k1,1n -k2,2n | head -n 1)" != "$needed" ]; then
	echo "Go $needed or later is needed, but this is Go $found. See https://go.dev/doc/install" >&2
	exit 1
fi

[ "$(uname)" = Linux ] || exit 0
if ! command -v apt-get >/dev/null; then
	pkg-config --exists gtk+-3.0 xkbcommon-x11 x11-xcb xext egl 2>/dev/null && exit 0
	echo "This is no Debian or Ubuntu: install the packages listed in docs/install.md first." >&2
	exit 1
fi

packages="ca-certificates gcc libc6-dev pkg-config libgtk-3-dev libxkbcommon-x11-dev libx11-xcb-dev libxcursor-dev
	libxext-dev libxfixes-dev libwayland-dev libegl-dev libvulkan-dev libegl1 libgles2 libgl1-mesa-dri"
[ "${1:-}" != test ] || packages="$packages xvfb xdotool x11-xkb-utils x11-xserver-utils weston fonts-noto-cjk"
[ $# -lt 2 ] || { shift; packages="$packages $*"; }

missing=
for package in $packages; do
	dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing these system packages with apt-get:$missing"
root=
if [ "$(id -u)" != 0 ]; then
	command -v sudo >/dev/null || { echo "That needs root, and there is no sudo. Install them as root, and try again." >&2; exit 1; }
	root=sudo
fi
# One unreachable source should not stop packages that the others have.
$root apt-get update -q || echo "Not every package list could be updated; trying with those there are."
# shellcheck disable=SC2086 # the list is meant to be split
$root env DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends $missing
