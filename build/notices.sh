#!/bin/sh
# Prints the notices of everything that is linked into the program, on Linux or on Windows.
set -eu
go=${GO:-go}

notice() {
	printf '\n%s\n%s\n%s\n\n' "$rule" "$1" "$rule"
	cat
}
rule=$(printf '%078d' 0 | tr 0 =)

# One line for each linked package of another module: its folder, the module's folder, path and version.
format='{{with .Module}}{{if not .Main}}{{$.Dir}}|{{.Dir}}|{{.Path}}|{{.Version}}{{end}}{{end}}'
linux=$(CGO_ENABLED=1 GOOS=linux "$go" list -deps -f "$format" ./cmd/scenescope)
windows=$(CGO_ENABLED=0 GOOS=windows "$go" list -deps -f "$format" ./cmd/scenescope)

# A package is covered by the licence files in its own folder and in those above it.
licences=$(printf '%s\n' "$linux" "$windows" | while IFS='|' read -r folder top module version; do
	found=
	while :; do
		for file in "$folder"/LICENSE* "$folder"/License* "$folder"/COPYING* "$folder"/NOTICE*; do
			[ -f "$file" ] && found=yes && echo "$module${folder#"$top"} $version|$file"
		done
		[ "$folder" != "$top" ] || break
		folder=${folder%/*}
	done
	[ -n "$found" ] || { echo "$module has no licence file" >&2; exit 1; }
done)

packageFolder() { "$go" list -f '{{.Dir}}' "$1"; }

echo "Scenescope contains the following work of others. Not every build contains all of it."
notice "The Go runtime and standard library, $("$go" env GOVERSION)" <"$("$go" env GOROOT)/LICENSE"
echo "$licences" | LC_ALL=C sort -u | while IFS='|' read -r title file; do
	notice "$title" <"$file"
done
notice "The Go fonts" <"$(packageFolder golang.org/x/image/font/gofont/gomono)/../ttfs/README"
notice "The Roboto fonts and the Material Design icons" <<END
Roboto: Copyright 2011 Google Inc. All Rights Reserved.
The Material Design icons are by Google.
Both are under the Apache License, Version 2.0, whose text stands above under
golang.org/x/exp/shiny/materialdesign/icons.
END
sed -n '/^$/q; 3,$s|^// \{0,1\}||p' internal/noise/cellvectors.go | notice "FastNoiseLite 1.1.1: the vectors of cellular noise"
