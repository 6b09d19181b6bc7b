#!/bin/sh
# Unpacks Wine from Debian's unstable suite into a folder, and writes FOLDER/wine to start it. Go's programs need a
# newer Wine than that of Debian 12. Nothing outside that folder changes.
set -eu
. "$(dirname "$0")/unstable.sh"

folder=$(realpath -m "${1:?usage: install-wine.sh FOLDER}")
[ ! -x "$folder/wine" ] || exit 0
unpack_unstable "$folder" wine64 patchelf
write_launcher "$folder" "$folder/files/usr/bin/patchelf" "$folder/patchelf"

# Wine starts its own programs again and again, so they must find the unpacked C library by themselves.
libraries=$folder/files/usr/lib/$(uname -m)-linux-gnu
for program in wine wineserver; do
	"$folder/patchelf" --set-interpreter "$(find "$libraries" -maxdepth 1 -name 'ld-linux-*' | head -n 1)" \
		"$libraries/wine/$program"
done
# Debian's packages count on being installed, to find their code pages and zlib.
ln -sfn . "$folder/files/usr/share/wine/wine"
for to in "$libraries/wine/x86_64-windows" "$folder/prefix/drive_c/windows/system32"; do
	install -D -t "$to" "$folder/files/usr/x86_64-w64-mingw32/lib/zlib1.dll"
done

cat >"$folder/wine.new" <<END
#!/bin/sh
export LD_LIBRARY_PATH="$libraries" WINESERVER="$libraries/wine/wineserver" WINEPREFIX="$folder/prefix"
export WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
export XDG_RUNTIME_DIR="$folder"
exec "$libraries/wine/wine" "\$@"
END
chmod +x "$folder/wine.new"
DISPLAY='' "$folder/wine.new" wineboot --init
mv "$folder/wine.new" "$folder/wine"
"$folder/wine" --version
