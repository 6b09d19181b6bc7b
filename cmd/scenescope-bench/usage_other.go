//go:build !unix

package main

import (
	"os"
	"time"
)

func peakMegabytes(*os.ProcessState) float64 { return 0 }

func ownCPUTime() time.Duration { return 0 }
