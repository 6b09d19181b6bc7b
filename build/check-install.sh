#!/bin/sh
# Proves that the packages in dist/, and `go install` from a clone, give a program that works away from
# the checkout. It installs the .deb on this system and removes it again, so it needs root.
set -eu
go=${GO:-go}
fail() { echo "check-install: $*" >&2; exit 1; }

[ "$(id -u)" = 0 ] || fail "installing the .deb needs root"
! dpkg-query -W scenescope >/dev/null 2>&1 || fail "the scenescope package is installed already, and would be lost"
sh build/setup.sh test git desktop-file-utils unzip

work=$(mktemp -d)
trap 'dpkg --purge scenescope >/dev/null 2>&1; rm -rf "$work"' EXIT
cp assets/samples/observatory.tscn "$work"
"$go" test -c -o "$work/desktop.test" ./screenshots_test

# dumps PROGRAM holds its dump against that of the first program to be tried.
dumps() (
	echo "== $1"
	cd "$work"
	"$1" --version
	"$1" snapshot observatory.tscn --format json -o dump.json 2>log || fail "$(cat log)"
	grep -q '\[SNAPSHOT\]' dump.json || fail "$1 wrote no dump"
	[ -f first.json ] || cp dump.json first.json
	cmp first.json dump.json
	rm dump.json
)

# works PROGRAM also drives its window under Xvfb: open, edit, save, export and quit.
works() {
	dumps "$1"
	name=TestTheRealProgramOpensEditsSavesAndExports
	(cd "$work" && SCENESCOPE_PROGRAM=$1 ./desktop.test -test.v -test.run "^$name\$" >log 2>&1) || fail "$(cat "$work/log")"
	grep "PASS: $name" "$work/log" || fail "$name did not run"
}

(cd dist && sha256sum --check --quiet SHA256SUMS)
unzip -tq dist/*.zip

install dist/scenescope-cli-*-linux-"$("$go" env GOARCH)" "$work/scenescope-cli"
! ldd "$work/scenescope-cli" >/dev/null 2>&1 || fail "the command-line binary is not static"
dumps "$work/scenescope-cli"

DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends ./dist/*.deb
desktop-file-validate /usr/share/applications/scenescope.desktop
grep -q '^application/x-godot-scene=.*scenescope.desktop' /usr/share/applications/mimeinfo.cache || fail "scenes are not associated with it"
bash -c '. /usr/share/bash-completion/completions/scenescope && complete -p scenescope'
works /usr/bin/scenescope
dpkg --purge scenescope

mkdir "$work/prefix"
tar -C "$work/prefix" --strip-components=1 -xzf dist/*.tar.gz
works "$work/prefix/bin/scenescope"

git clone -q . "$work/clone"
(cd "$work/clone" && GOBIN="$work/gobin" CGO_ENABLED=1 "$go" install -trimpath ./cmd/scenescope)
rm -rf "$work/clone"
works "$work/gobin/scenescope"
