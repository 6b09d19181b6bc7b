GO ?= go
GODOT ?= godot
WINE ?= wine
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
LDFLAGS = -X main.version=$(VERSION)
LINT_VERSION = v2.15.0
LINT = bin/golangci-lint-$(LINT_VERSION)/golangci-lint
WINRES_VERSION = v0.3.3
WINRES = bin/go-winres-$(WINRES_VERSION)/go-winres

.PHONY: run build cli setup test test-windows race parity lint pictures bench dist clean

# Opens the window on a sample. With no display, writes the sample's dump and picture to out/.
run: build
	@sh build/run.sh

build: setup
	CGO_ENABLED=1 $(GO) build -ldflags '$(LDFLAGS)' -o bin/scenescope ./cmd/scenescope

# Every command but the window, as a static binary that needs no system packages.
cli:
	CGO_ENABLED=0 $(GO) build -ldflags '$(LDFLAGS)' -o bin/scenescope-cli ./cmd/scenescope

setup:
	@GO='$(GO)' sh build/setup.sh

test:
	@GO='$(GO)' sh build/setup.sh test
	CGO_ENABLED=1 $(GO) test $(TESTFLAGS) ./...

# Runs the tests of the commands and of file handling as Windows programs.
test-windows:
	@command -v '$(WINE)' >/dev/null || { echo "No test was run, because there is no program $(WINE)." \
		"Name Wine 9 or later with WINE=PATH. On Debian, 'sh build/install-wine.sh bin/wine' fetches it." >&2; exit 1; }
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 $(GO) test -tags nogui -short -exec '$(WINE)' $(TESTFLAGS) \
		./cmd/scenescope ./model ./app/atomicfile ./app/check ./app/document ./app/feed ./app/settings ./app/workspace

race: setup
	CGO_ENABLED=1 $(GO) test -race -short ./...

# Compares with Godot 4 itself. PARITYFLAGS='-project DIR' adds a project of yours.
parity:
	@command -v '$(GODOT)' >/dev/null || { echo "No check was run, because there is no program $(GODOT)." \
		"Name Godot 4 with GODOT=PATH. On Debian, 'sh build/install-godot.sh bin/godot' fetches it." >&2; exit 1; }
	CGO_ENABLED=0 $(GO) test -count=1 -timeout 1h ./app/parity -godot '$(GODOT)' $(PARITYFLAGS)

lint: setup $(LINT)
	$(GO) vet ./...
	CGO_ENABLED=0 $(GO) vet ./...
	CGO_ENABLED=0 GOOS=windows $(GO) vet ./...
	$(LINT) run ./...

$(LINT):
	GOBIN='$(abspath $(dir $(LINT)))' $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

# Rewrites the pictures and the table of shortcuts in docs that no longer match the window. Look before committing.
pictures:
	UPDATE_GOLDEN=1 $(GO) test -short -count=1 ./screenshots_test
	UPDATE_GOLDEN=1 $(GO) test -count=1 -run Manual ./ui

# Times Scenescope, and Godot beside it if GODOT names a program. BENCHFLAGS='-only csg' picks rows.
bench: cli
	CGO_ENABLED=0 $(GO) run ./cmd/scenescope-bench -program bin/scenescope-cli \
		-godot "$$(command -v '$(GODOT)')" $(BENCHFLAGS)

# Builds the packages for Linux and Windows, and the command-line program for macOS and ARM, into dist/.
dist: $(WINRES)
	@GO='$(GO)' sh build/setup.sh dist dpkg-dev librsvg2-bin zip
	GO='$(GO)' VERSION='$(VERSION)' WINRES='$(WINRES)' sh build/dist.sh

$(WINRES):
	GOBIN='$(abspath $(dir $(WINRES)))' $(GO) install github.com/tc-hib/go-winres@$(WINRES_VERSION)

clean:
	rm -rf bin dist out
