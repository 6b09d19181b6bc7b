package blockout_test

import (
	"context"
	"fmt"
	"log"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
)

func Example() {
	ctx := context.Background()
	scene, err := model.Open(ctx, "testdata/generators/level_mixed.tscn")
	if err != nil {
		log.Fatal(err)
	}
	result, err := blockout.NewSolver().Solve(ctx, scene, blockout.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, generator := range result.Generators {
		fmt.Printf("%s: %s\n", scene.Node(generator.Node).Path(), generator.Summary)
	}
	for _, solid := range result.Solids {
		fmt.Printf("%s: %.0f m³\n", scene.Node(solid.Node).Path(), solid.Volume)
	}
	// Output:
	// Root/Level/Columns: 24 of 24 placed
	// Root/Level/Rubble: 17 of 30 placed: 13 skipped by noise_threshold
	// Root/Level: 943 m³
}
