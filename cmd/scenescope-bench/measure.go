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
)

// command is one of the program's commands on one scene. Its flags have spaces between them.
type command struct{ verb, scene, flags string }

func (c command) String() string { return c.verb + " " + c.scene }

func (c command) arguments(p project) []string {
	arguments := append([]string{c.verb, p.file(c.scene)}, strings.Fields(c.flags)...)
	if c.verb == "render" {
		return append(arguments, "-o", "-")
	}
	return arguments
}

// sampler does some work, and gives what it cost.
type sampler func() (cost, error)

// processSampler runs a program, and drops its output.
func processSampler(ctx context.Context, program string, arguments ...string) sampler {
	return func() (cost, error) {
		var complaints strings.Builder
		cmd, started := exec.CommandContext(ctx, program, arguments...), time.Now()
		cmd.Stderr = &complaints
		if err := cmd.Run(); err != nil {
			return cost{}, fmt.Errorf("%s: %w\n%s", cmd, err, &complaints)
		}
		state := cmd.ProcessState
		return cost{time.Since(started), state.UserTime() + state.SystemTime(), peakMegabytes(state)}, nil
	}
}

// comparison has the median costs of two pieces of work, and the median of the ratios of their times.
type comparison struct {
	first, second cost
	ratio         float64 // of the second to the first
}

// compare lets two samplers take turns, so that a busy moment of the machine slows both. The first is warmed up.
// The second may be nil.
func compare(runs int, first, second sampler) (comparison, error) {
	_, err := first()
	firsts, seconds, ratios := make([]cost, runs), make([]cost, runs), make([]float64, runs)
	for i := 0; i < runs && err == nil; i++ {
		firsts[i], err = first()
		if err == nil && second != nil {
			seconds[i], err = second()
			ratios[i] = float64(seconds[i].wall) / float64(firsts[i].wall)
		}
	}
	slices.Sort(ratios)
	return comparison{median(firsts), median(seconds), ratios[runs/2]}, err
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

// workSampler gives the mean of a batch of steps, so that garbage collection counts. The work ends with the context.
func workSampler(ctx context.Context, p project, w work) (sampler, error) {
	const batchTime = 300 * time.Millisecond
	var watch stopwatch
	next, err := w(context.WithValue(ctx, timerKey{}, &watch), p)
	runtime.GC()
	n := 0
	return func() (cost, error) {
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
		return cost{wall: watch.wall / steps, cpu: watch.cpu / steps}, nil
	}, err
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
