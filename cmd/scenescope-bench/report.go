package main

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"runtime"
	"strings"
	"time"
)

// bench is one run of the measurements.
type bench struct {
	program string
	project project
	runs    int
	only    *regexp.Regexp
	out     io.Writer
}

// report prints Markdown tables, each line as soon as it is known.
func (b *bench) report(ctx context.Context) error {
	yardstick, err := timeProcess(ctx, b.runs, "gzip", "-6", "-c", b.project.file("flat_100k"))
	if err != nil {
		return fmt.Errorf("the yardstick: %w", err)
	}
	factor := float64(yardstick.wall) / float64(peerYardstick)
	fmt.Fprintf(b.out,
		"%s on %d cores of %s/%s. gzip took %s here and %s for the peers, so their times and the targets are "+
			"scaled by %.2f.\n",
		runtime.Version(), runtime.GOMAXPROCS(0), runtime.GOOS, runtime.GOARCH, duration(yardstick.wall),
		duration(peerYardstick), factor)
	if err := b.reportGrowth(ctx); err != nil {
		return err
	}
	return b.reportTargets(ctx, factor)
}

func (b *bench) timeCommand(ctx context.Context, c command) (cost, error) {
	return timeProcess(ctx, b.runs, b.program, c.arguments(b.project)...)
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
		small, err := b.timeCommand(ctx, pair.small)
		if err != nil {
			return err
		}
		large, err := b.timeCommand(ctx, pair.large)
		if err != nil {
			return err
		}
		met := large.within(cost{wall: mostGrowth * small.wall, megabytes: mostGrowth * small.megabytes})
		t.add(name, small.String(), large.String(), ratio(large.wall, small.wall),
			ratio(large.megabytes, small.megabytes), verdict(met))
	}
	return nil
}

func (b *bench) reportTargets(ctx context.Context, factor float64) error {
	t := table{out: b.out, columns: []column{
		{"Work", 40}, {"Scenescope", 16}, {"CPU", 8}, {"Peer", 27}, {"Faster", 6}, {"Target", 17}, {"", 6},
	}}
	for _, r := range targets() {
		if !b.only.MatchString(r.name) {
			continue
		}
		ours, err := b.measure(ctx, r)
		if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		peer, target := r.peer.scaled(factor), r.target.scaled(factor)
		t.add(r.name, ours.String(), duration(ours.cpu), r.peerName+" "+peer.String(), ratio(peer.wall, ours.wall),
			target.String(), verdict(ours.within(target)))
	}
	return nil
}

func (b *bench) measure(ctx context.Context, r row) (cost, error) {
	if r.work != nil {
		return timeWork(ctx, b.runs, b.project, r.work)
	}
	return b.timeCommand(ctx, r.command)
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
	return fmt.Sprintf("%s, %.0f MB", duration(c.wall), c.megabytes)
}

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

func ratio[N time.Duration | float64](a, b N) string {
	switch {
	case a == 0 || b == 0:
		return ""
	case a < 20*b:
		return fmt.Sprintf("%.1f×", float64(a)/float64(b))
	}
	return fmt.Sprintf("%.0f×", float64(a)/float64(b))
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "MISSED"
}
