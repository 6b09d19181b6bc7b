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

// timer is a stopwatch, or a *testing.B. Work finds it in its context.
type timer interface {
	StopTimer()
	StartTimer()
}

type timerKey struct{}

// untimed does the parts of a step that only prepare for the next.
func untimed(ctx context.Context, parts ...func() error) (err error) {
	if t, ok := ctx.Value(timerKey{}).(timer); ok {
		t.StopTimer()
		defer t.StartTimer()
	}
	for _, part := range parts {
		err = cmp.Or(err, part())
	}
	return err
}

// stopwatch adds up the time for which it runs.
type stopwatch struct {
	cost
	started    time.Time
	startedCPU time.Duration
}

func (s *stopwatch) StartTimer() { s.started, s.startedCPU = time.Now(), ownCPUTime() }

func (s *stopwatch) StopTimer() {
	s.wall, s.cpu = s.wall+time.Since(s.started), s.cpu+ownCPUTime()-s.startedCPU
}

// timeWork gives the median of some batches of steps. Within a batch it takes the mean, so that garbage collection
// counts.
func timeWork(ctx context.Context, batches int, p project, w work) (cost, error) {
	const batchTime = 300 * time.Millisecond
	defer document.ReserveHeap()() // as the program does
	var watch stopwatch
	ctx, cancel := context.WithCancel(context.WithValue(ctx, timerKey{}, &watch))
	defer cancel()
	next, err := w(ctx, p)
	if err != nil {
		return cost{}, err
	}
	runtime.GC()
	costs, n := make([]cost, 1+batches), 0
	for i := range costs {
		first, started := n, time.Now()
		watch = stopwatch{}
		watch.StartTimer()
		for time.Since(started) < batchTime {
			// Ever more steps go between looks at the clock, which would slow the shortest.
			for end := n + 1 + (n-first)/8; n < end; n++ {
				if err := cmp.Or(next(n), ctx.Err()); err != nil {
					return cost{}, err
				}
			}
		}
		watch.StopTimer()
		steps := time.Duration(n - first)
		costs[i] = cost{wall: watch.wall / steps, cpu: watch.cpu / steps}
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
