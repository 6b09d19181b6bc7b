package main

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/scenescope/scenescope/app/document"
)

// command is one of the program's commands on one scene.
type command struct{ verb, scene string }

func (c command) String() string { return c.verb + " " + c.scene }

func (c command) arguments(p project) []string {
	arguments := []string{c.verb, p.file(c.scene)}
	if c.verb == "render" {
		return append(arguments, "-o", "-")
	}
	return arguments
}

// timeProcess gives the median of some runs of a program, after one that fills the file cache. Its output is dropped.
func timeProcess(ctx context.Context, runs int, program string, arguments ...string) (cost, error) {
	costs := make([]cost, 1+runs)
	for i := range costs {
		var complaints strings.Builder
		cmd, started := exec.CommandContext(ctx, program, arguments...), time.Now()
		cmd.Stderr = &complaints
		if err := cmd.Run(); err != nil {
			return cost{}, fmt.Errorf("%s: %w\n%s", cmd, err, &complaints)
		}
		state := cmd.ProcessState
		costs[i] = cost{time.Since(started), state.UserTime() + state.SystemTime(), peakMegabytes(state)}
	}
	return median(costs[1:]), nil
}

// work prepares something to time in this process, and gives the step that does it for the n-th time.
// What it leaves running ends with the context.
type work func(context.Context, project) (step, error)

type step func(n int) error

// timeWork gives the median of some batches of steps. Within a batch it takes the mean, so that garbage collection
// counts.
func timeWork(ctx context.Context, batches int, p project, w work) (cost, error) {
	const batchTime = 300 * time.Millisecond
	defer document.ReserveHeap()() // as the program does
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	next, err := w(ctx, p)
	if err != nil {
		return cost{}, err
	}
	runtime.GC()
	costs, n := make([]cost, 1+batches), 0
	for i := range costs {
		first, started, cpu := n, time.Now(), ownCPUTime()
		for time.Since(started) < batchTime {
			// Ever more steps go between looks at the clock, which would slow the shortest.
			for end := n + 1 + (n-first)/8; n < end; n++ {
				if err := cmp.Or(next(n), ctx.Err()); err != nil {
					return cost{}, err
				}
			}
		}
		steps := time.Duration(n - first)
		costs[i] = cost{wall: time.Since(started) / steps, cpu: (ownCPUTime() - cpu) / steps}
	}
	return median(costs[1:]), nil
}

// median has the middle run's times, and the most memory of any.
func median(costs []cost) cost {
	slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(a.wall, b.wall) })
	middle := costs[len(costs)/2]
	for _, c := range costs {
		middle.megabytes = max(middle.megabytes, c.megabytes)
	}
	return middle
}
