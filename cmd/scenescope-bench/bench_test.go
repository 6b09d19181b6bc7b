package main

import (
	"context"
	"io"
	"testing"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/dump"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/viewport"
)

func written(t testing.TB) project {
	p := project(t.TempDir())
	if err := p.write(); err != nil {
		t.Fatal(err)
	}
	return p
}

func benchmark(b *testing.B, rows []row) {
	defer document.ReserveHeap()()
	p := written(b)
	for _, r := range rows {
		if r.work == nil {
			continue
		}
		b.Run(r.name, func(b *testing.B) {
			next, err := r.work(context.WithValue(b.Context(), timerKey{}, b), p)
			b.ReportAllocs()
			for n := 0; err == nil && b.Loop(); n++ {
				err = next(n)
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}

// BenchmarkTarget has the rows of the report that need no process of their own, for profiling.
func BenchmarkTarget(b *testing.B) { benchmark(b, targets(sample, sample)) }

func BenchmarkStage(b *testing.B) {
	benchmark(b, []row{
		{name: "parse flat_100k", work: parse("flat_100k")},
		{name: "resolve flat_100k", work: resolve("flat_100k")},
		{name: "resolve instanced_1m", work: resolve("instanced_1m")},
		{name: "generate spreader_100k", work: solve("spreader_100k")},
		{name: "booleans csg_5000", work: solve("csg_5000")},
		{name: "booleans floor_1000", work: solve("floor_1000")},
		{name: "extract flat_100k", work: repeat("flat_100k", func(r *document.Result) { extract.Build(r.Scene) })},
		{
			name: "extract instanced_1m", work: repeat("instanced_1m", func(r *document.Result) {
				extract.Build(r.Scene)
			}),
		},
		{name: "TLAS fields_100k", work: buildTLAS()},
		{
			name: "gather flat_100k", work: repeat("flat_100k", func(r *document.Result) {
				viewport.NewContent(r.Source(), nil)
			}),
		},
		{name: "raster flat_10k", work: fullFrames("flat_10k", viewport.Clay)},
		{name: "dump flat_100k", work: onResult("flat_100k", func(_ context.Context, r *document.Result) step {
			return func(int) error { return r.Dump().Write(io.Discard, dump.JSON) }
		})},
	})
}

func repeat(scene string, do func(*document.Result)) work {
	return onResult(scene, func(_ context.Context, result *document.Result) step {
		return func(int) error {
			do(result)
			return nil
		}
	})
}

func parse(scene string) work {
	return onResult(scene, func(_ context.Context, result *document.Result) step {
		name, text := result.Res, string(result.Saved.File().Bytes())
		return func(int) error {
			tscn.Parse(name, text)
			return nil
		}
	})
}

func resolve(scene string) work {
	return func(ctx context.Context, p project) (step, error) {
		origin, err := document.Locate(p.file(scene), "")
		if err != nil {
			return nil, err
		}
		_, file, err := origin.Read()
		return func(int) error {
			_, err := model.NewProject(origin.Files).Build(ctx, file)
			return err
		}, err
	}
}
