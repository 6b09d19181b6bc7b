//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
	"time"
)

func peakMegabytes(state *os.ProcessState) float64 {
	usage, ok := state.SysUsage().(*syscall.Rusage)
	switch {
	case !ok:
		return 0
	case runtime.GOOS == "darwin": // which counts bytes, where the others count KiB
		return float64(usage.Maxrss) / 1e6
	}
	return float64(usage.Maxrss) * 1024 / 1e6
}

func ownCPUTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // on failure it stays 0, which is "not known"
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
