# Shell functions for running programs of Debian's unstable suite on a stable Debian, without installing them.

# unpack_unstable FOLDER PACKAGE... unpacks packages, and all that they depend on, into FOLDER/files.
unpack_unstable() (
	apt_state=$1/apt files=$1/files
	shift
	# shellcheck disable=SC2016 # apt expands it
	mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | head -n 1)
	if [ -z "$mirror" ]; then
		apt-get update -q
		# shellcheck disable=SC2016
		mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | head -n 1)
	fi
	[ -n "$mirror" ] || { echo "This needs Debian. Elsewhere, install $* yourself." >&2; exit 1; }

	mkdir -p "$apt_state/lists/partial" "$apt_state/archives/partial" "$files"
	: >"$apt_state/status" # so that apt takes nothing as installed
	echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$apt_state/sources.list"
	private_apt() {
		apt-get -qq -o Dir::State="$apt_state" -o Dir::State::status="$apt_state/status" -o Dir::Cache="$apt_state" \
			-o Dir::Etc::SourceList="$apt_state/sources.list" -o Dir::Etc::SourceParts=- \
			-o APT::Sandbox::User="$(id -un)" "$@"
	}
	private_apt update
	private_apt install --yes --download-only --no-install-recommends "$@"
	find "$apt_state/archives" -name '*.deb' -exec dpkg-deb --extract {} "$files" \;
	rm -r "$apt_state"
)

# write_launcher FOLDER PROGRAM SCRIPT writes a script that starts an unpacked program with the unpacked C library.
write_launcher() (
	libraries=$1/files/usr/lib/$(uname -m)-linux-gnu
	loader=$(find "$libraries" -maxdepth 1 -name 'ld-linux-*' | head -n 1)
	printf '#!/bin/sh\nexec "%s" --library-path "%s" "%s" "$@"\n' "$loader" "$libraries:$libraries/pulseaudio" "$2" >"$3"
	chmod +x "$3"
)
