#!/bin/sh
# Unpacks Godot 4 from Debian's unstable suite into a folder, and writes FOLDER/godot to start it.
# Nothing outside that folder changes: Godot runs on the libraries that are unpacked with it.
set -eu
. "$(dirname "$0")/unstable.sh"

folder=$(realpath -m "${1:?usage: install-godot.sh FOLDER}")
[ ! -x "$folder/godot" ] || exit 0
unpack_unstable "$folder" godot
write_launcher "$folder" "$(find "$folder/files/usr" -type f -name godot -perm -u+x | head -n 1)" "$folder/godot"
"$folder/godot" --headless --version
