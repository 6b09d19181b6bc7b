#!/bin/sh
# Opens the window on a sample, or without a display writes the sample's dump and picture.
set -eu
if [ "$(uname)" != Linux ] || [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
	exec bin/scenescope --sample observatory
fi
echo "There is no display to open the window on, so the sample's dump and picture are written instead."
mkdir -p out
scene=assets/samples/observatory.tscn
# The sample names the renderer's scripts without holding them, so its diagnostics say that they are missing.
quietly() { "$@" 2>out/observatory.log || { cat out/observatory.log >&2; exit 1; }; }
quietly bin/scenescope snapshot "$scene"
quietly bin/scenescope snapshot "$scene" --format json -o out/observatory.json
quietly bin/scenescope render "$scene" -o out/observatory.png
echo "Wrote out/observatory.json and out/observatory.png."
