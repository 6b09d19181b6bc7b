// Command scenescope-bench measures the work that users wait for, on scenes that it generates, and prints
// each figure beside Godot's and the target. `make bench` runs it; docs/performance.md has the results.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
)

func main() {
	b := bench{out: os.Stdout}
	flag.StringVar(&b.program, "program", "bin/scenescope-cli", "the `FILE` of the program to time")
	flag.StringVar(&b.godot, "godot", "", "the `FILE` of a Godot 4 editor to time beside it")
	flag.StringVar(&b.level, "level", sample, "a `SCENE` with textures, for the rows about the level")
	flag.StringVar(&b.film, "film", sample, "a `SCENE` with fields and a camera, for the rows about the film")
	flag.IntVar(&b.runs, "runs", 5, "take the median of `N` runs")
	only := flag.String("only", "", "measure only the rows whose names match a `REGEXP`")
	keep := flag.String("scenes", "", "write the scenes to `DIR`, and leave them there")
	flag.Parse()
	if err := run(b, *only, *keep); err != nil {
		fmt.Fprintln(os.Stderr, "scenescope-bench:", err)
		os.Exit(2)
	}
}

func run(b bench, only, dir string) (err error) {
	b.only, err = regexp.Compile(only)
	if err != nil {
		return fmt.Errorf("-only: %w", err)
	}
	if b.runs < 1 {
		return errors.New("-runs must be at least 1")
	}
	if dir == "" {
		dir, err = os.MkdirTemp("", "scenescope-bench-")
		if err != nil {
			return err
		}
		defer func(made string) { err = errors.Join(err, os.RemoveAll(made)) }(dir)
	}
	dir, err = filepath.Abs(dir) // Godot looks for its script from within the project
	if err != nil {
		return err
	}
	b.project = project(dir)
	if err := b.project.write(); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	return b.report(ctx)
}
