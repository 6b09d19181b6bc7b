//go:build !((cgo || windows) && !nogui)

package app

import "errors"

// Run refuses, since this build has no window.
func Run(Start) error {
	return errors.New("this is the command-line build, which has no window; see `scenescope --help` for its commands")
}
