#!/bin/sh
# Builds every package into dist/. It runs on Debian or Ubuntu, by way of `make dist`.
set -eu
umask 022
go=${GO:-go}
arch=$("$go" env GOARCH)
sizes="16 24 32 48 64 128 256"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Archives carry the commit's time, and not the build's.
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
export SOURCE_DATE_EPOCH
stamp() { find "$1" -exec touch -d "@$SOURCE_DATE_EPOCH" {} +; }

# compile OUTPUT LINKER_FLAGS [GO_FLAGS]
compile() {
	output=$1 flags=$2
	shift 2
	"$go" build -trimpath -ldflags "-s -w -X main.version=$VERSION $flags" -o "$output" "$@" ./cmd/scenescope
}

# tree PREFIX lays out what belongs under /usr or ~/.local.
tree() {
	install -D "$work/scenescope" "$1/bin/scenescope"
	install -Dm644 -t "$1/share/applications" build/linux/scenescope.desktop
	install -Dm644 -t "$1/share/mime/packages" build/linux/scenescope.xml
	install -Dm644 -t "$1/share/icons/hicolor/scalable/apps" assets/icon/scenescope.svg
	for size in $sizes; do
		install -Dm644 "$work/icon-$size.png" "$1/share/icons/hicolor/${size}x$size/apps/scenescope.png"
	done
	"$cli" completion bash | install -Dm644 /dev/stdin "$1/share/bash-completion/completions/scenescope"
	"$cli" completion zsh | install -Dm644 /dev/stdin "$1/share/zsh/vendor-completions/_scenescope"
	"$cli" completion fish | install -Dm644 /dev/stdin "$1/share/fish/vendor_completions.d/scenescope.fish"
	manual "$1/share/doc/scenescope"
}

manual() {
	mkdir -p "$1"
	cp -R dist/THIRD-PARTY.txt docs "$1"
	find . -maxdepth 1 \( -name README.md -o -name 'LICENSE*' \) -exec cp {} "$1" \;
}

archive() {
	name=scenescope-$VERSION-linux-$arch
	tree "$work/$name"
	stamp "$work/$name"
	tar -C "$work" --sort=name --owner=0 --group=0 --numeric-owner -czf "dist/$name.tar.gz" "$name"
}

# A Debian version starts with a digit. One without a tag sorts by date, before every release.
debianVersion() {
	case $VERSION in
	v[0-9]*) echo "${VERSION#v}" | sed -E 's/-(alpha|beta|rc)/~\1/; s/-/+/g' ;;
	*) echo "0~$(date -u -d "@$SOURCE_DATE_EPOCH" +%Y%m%d%H%M).$VERSION" | tr - + ;;
	esac
}

deb() {
	root=$work/debian/scenescope
	tree "$root/usr"
	mkdir "$root/DEBIAN"
	touch "$work/debian/control" # dpkg-shlibdeps runs only where there is one
	linked=$(cd "$work" && dpkg-shlibdeps --warnings=0 -O "$root/usr/bin/scenescope")
	# OpenGL ES is loaded at run time, so that no tool sees the need for it.
	cat >"$root/DEBIAN/control" <<END
Package: scenescope
Version: $(debianVersion)
Architecture: $(dpkg --print-architecture)
Maintainer: ${DEB_MAINTAINER:-Scenescope}
Installed-Size: $(du -sk --apparent-size "$root/usr" | cut -f1)
Depends: ${linked#shlibs:Depends=}, libgles2
Suggests: fonts-noto-cjk
Section: graphics
Priority: optional
Description: inspector for Godot scenes
 Scenescope opens a Godot scene without Godot, and shows what a renderer will
 get from it: fields, geometry, their TLASes, blockout solids and diagnostics.
 It has a window, and commands for scripts.
END
	(cd "$root" && find usr -type f | LC_ALL=C sort | xargs md5sum >DEBIAN/md5sums)
	stamp "$root"
	dpkg-deb --root-owner-group -Zxz -z2 --build "$root" dist >/dev/null
}

# A Windows program either always has a console or never has one, so there is one of each.
windows() (
	name=scenescope-$VERSION-windows-amd64
	export CGO_ENABLED=0 GOOS=windows GOARCH=amd64
	compile "$work/$name/scenescope.exe" "-H windowsgui"
	compile "$work/$name/scenescope-cli.exe" "" -tags nogui
	cp build/winres.json "$work"
	"$WINRES" patch --no-backup --in "$work/winres.json" "$work/$name/scenescope.exe"
	manual "$work/$name"
	stamp "$work/$name"
	(cd "$work" && find "$name" | LC_ALL=C sort | TZ=UTC zip -qX -@ "$name.zip")
	mv "$work/$name.zip" dist
)

# commandLine SYSTEM ARCH builds the program without its window, which needs no C compiler for any system.
commandLine() (
	export CGO_ENABLED=0 GOOS="$1" GOARCH="$2"
	compile "dist/scenescope-cli-$VERSION-$(echo "$1" | sed s/darwin/macos/)-$2" ""
)

rm -rf dist
mkdir dist
cli=dist/scenescope-cli-$VERSION-linux-$arch
for system in linux darwin; do
	commandLine "$system" amd64
	commandLine "$system" arm64
done
(export CGO_ENABLED=1 && compile "$work/scenescope" "")
sh build/notices.sh >dist/THIRD-PARTY.txt
for size in $sizes; do
	rsvg-convert -w "$size" -h "$size" -o "$work/icon-$size.png" assets/icon/scenescope.svg
done
archive
deb
windows
(cd dist && sha256sum -- * >"$work/SHA256SUMS")
mv "$work/SHA256SUMS" dist
ls -1 dist
