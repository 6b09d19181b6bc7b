package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/scenescope/scenescope/app/document"
)

// bench is one run of the measurements.
type bench struct {
	// godot is empty if there is none to compare with.
	program, godot string
	level, film    string
	project        project
	runs           int
	only           *regexp.Regexp
	out            io.Writer
}

// report prints Markdown tables, each line as soon as it is known.
func (b *bench) report(ctx context.Context) error {
	gzip, err := compare(b.runs, processSampler(ctx, "gzip", "-6", "-c", b.project.file("flat_100k")), nil)
	if err != nil {
		return fmt.Errorf("the yardstick: %w", err)
	}
	factor := float64(gzip.first.wall) / float64(yardstick)
	fmt.Fprintf(b.out, "%s on %d cores of %s/%s. gzip took %s, so the targets in milliseconds are scaled by %.2f.\n",
		runtime.Version(), runtime.GOMAXPROCS(0), runtime.GOOS, runtime.GOARCH, duration(gzip.first.wall), factor)
	if b.godot == "" {
		fmt.Fprintln(b.out, "Godot was not timed. Name it with `make bench GODOT=PATH`.")
	} else {
		version, err := exec.CommandContext(ctx, b.godot, "--headless", "--version").Output()
		if err != nil {
			return fmt.Errorf("-godot: %w", err)
		}
		fmt.Fprintf(b.out, "Godot is %s.\n", bytes.TrimSpace(version))
	}
	if err := b.reportGrowth(ctx); err != nil {
		return err
	}
	return b.reportTargets(ctx, factor)
}

func (b *bench) commandSampler(ctx context.Context, c command) sampler {
	return processSampler(ctx, b.program, c.arguments(b.project)...)
}

func (b *bench) reportGrowth(ctx context.Context) error {
	t := table{out: b.out, columns: []column{
		{"Tenfold growth", 39}, {"Small", 16}, {"Large", 16}, {"Time", 6}, {"Memory", 6}, {"", 6},
	}}
	for _, pair := range tenfolds() {
		name := pair.small.String() + " to " + pair.large.scene
		if !b.only.MatchString("growth: " + name) {
			continue
		}
		c, err := compare(b.runs, b.commandSampler(ctx, pair.small), b.commandSampler(ctx, pair.large))
		if err != nil {
			return err
		}
		memory := c.second.megabytes / max(c.first.megabytes, 1)
		t.add(name, c.first.String(), c.second.String(), times(c.ratio), times(memory),
			verdict(max(c.ratio, memory) <= mostGrowth))
	}
	return nil
}

func (b *bench) reportTargets(ctx context.Context, factor float64) error {
	t := table{out: b.out, columns: []column{
		{"Work", 40}, {"Scenescope", 16}, {"CPU", 8}, {"Godot", 16}, {"Faster", 6}, {"Target", 12}, {"", 10},
	}}
	for _, r := range targets(b.level, b.film) {
		if !b.only.MatchString(r.name) {
			continue
		}
		c, err := b.measure(ctx, r)
		if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		target := r.target.scaled(factor)
		t.add(r.name, c.first.String(), duration(c.first.cpu), c.second.String(), times(c.ratio),
			list(times(r.faster), target.String()), judge(c, r.faster, target))
	}
	return nil
}

// judge says whether a row has met its target. One that needs Godot's time is never met without it.
func judge(c comparison, faster float64, target cost) string {
	switch {
	case faster == 0 && target == cost{}:
		return ""
	case faster > 0 && c.ratio == 0 && c.first.within(target):
		return "not judged"
	}
	return verdict(c.ratio >= faster && c.first.within(target))
}

func (b *bench) measure(ctx context.Context, r row) (c comparison, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var ours, godot sampler
	if r.work == nil {
		ours = b.commandSampler(ctx, r.command)
	} else {
		defer document.ReserveHeap()() // as the program does
		ours, err = workSampler(ctx, b.project, r.work)
	}
	if err == nil && b.godot != "" && r.godot.verb != "" {
		godot, err = r.godot.sampler(ctx, b.godot, b.project)
	}
	if err != nil && !errors.Is(err, errNoDisplay) {
		return c, err
	}
	c, err = compare(b.runs, ours, godot)
	if r.work != nil {
		c.second.megabytes = 0 // It has this process's memory in it, and there is nothing to set beside it.
	}
	return c, err
}

// table prints its heading with its first line.
type table struct {
	out     io.Writer
	columns []column
	started bool
}

type column struct {
	title string
	width int
}

func (t *table) add(cells ...string) {
	if !t.started {
		t.started = true
		fmt.Fprintln(t.out)
		t.line(func(i int) string { return t.columns[i].title })
		t.line(func(i int) string { return strings.Repeat("-", t.columns[i].width) })
	}
	t.line(func(i int) string { return cells[i] })
}

func (t *table) line(cell func(column int) string) {
	for i, c := range t.columns {
		fmt.Fprintf(t.out, "| %-*s ", c.width, cell(i))
	}
	fmt.Fprintln(t.out, "|")
}

func (c cost) String() string {
	if c.megabytes == 0 {
		return duration(c.wall)
	}
	return list(duration(c.wall), fmt.Sprintf("%.0f MB", c.megabytes))
}

// list joins two texts, of which either may be empty.
func list(a, b string) string { return strings.Trim(a+", "+b, ", ") }

// duration has two or three digits.
func duration(d time.Duration) string {
	switch {
	case d == 0:
		return ""
	case d < 10*time.Microsecond:
		return fmt.Sprintf("%d ns", d.Nanoseconds())
	case d < 20*ms:
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	case d < time.Second:
		return fmt.Sprintf("%.0f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

func times(ratio float64) string {
	switch {
	case ratio == 0:
		return ""
	case ratio < 20:
		return fmt.Sprintf("%.1f×", ratio)
	}
	return fmt.Sprintf("%.0f×", ratio)
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "MISSED"
}
