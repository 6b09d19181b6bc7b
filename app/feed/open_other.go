//go:build !windows

package feed

import "os"

func openShared(name string) (*os.File, error) { return os.Open(name) }
