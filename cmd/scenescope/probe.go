package main

import (
	"bufio"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/dump"
	"github.com/scenescope/scenescope/app/film"
	"github.com/scenescope/scenescope/app/probe"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

func probeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "probe SCENE --at=X,Y,Z...",
		Short: "Give the acceleration at points, and each field's share in it",
		Example: `  scenescope probe level.tscn --at=0,1.5,-2 --at=4,0,0
  scenescope probe level.tscn --at=0,1,0 --model rendered --beta 0.5 --format json`,
		Args: arguments("SCENE"),
	}
	scene := addSceneFlags(cmd)
	at := cmd.Flags().StringArray("at", nil, "a point in the world, as `X,Y,Z` (repeatable)")
	model := addChoice(cmd, "model",
		"the snapshot's AccelAt, the renderer's formula, which points the other way, or that as the film uses it",
		"snapshot", "rendered", "film")
	beta := cmd.Flags().Float32("beta", 0, "the camera's Beta, for the rendered model")
	format := addChoice(cmd, "format", "how to write the result", "text", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		points, err := parsePoints(*at)
		if err != nil {
			return err
		}
		if model.value == "film" && cmd.Flags().Changed("beta") {
			return errors.New("the film model takes Beta from the scene's camera: change that with --set")
		}
		result, err := scene.load(cmd, args[0])
		if err != nil {
			return err
		}
		snapshot, fields, err := probeModel(result, model.value, *beta)
		if err != nil {
			return err
		}
		out := bufio.NewWriter(cmd.OutOrStdout())
		if format.value == "json" {
			writeProbesJSON(out, fields, points)
		} else {
			writeProbesText(out, snapshot, fields, points)
		}
		return out.Flush()
	}
	return cmd
}

// probeModel gives a model, and the snapshot whose fields it numbers.
func probeModel(result *document.Result, name string, beta float32) (*extract.Snapshot, probe.Model, error) {
	switch {
	case name == "snapshot":
		return result.Snapshot, result.Snapshot, nil
	case result.Scene == nil:
		return nil, nil, fmt.Errorf("the %s model needs the scene: a dump does not hold its parameters", name)
	case name == "rendered":
		return result.Snapshot, result.Snapshot.Rendered(beta), nil
	}
	prepared, err := film.New(result.Snapshot, nil)
	if err != nil {
		return nil, nil, err
	}
	return prepared.Snapshot, prepared, nil
}

func parsePoints(texts []string) ([]geom.Vec3, error) {
	if len(texts) == 0 {
		return nil, errors.New("probe needs at least one point, as in --at=0,1.5,-2")
	}
	points := make([]geom.Vec3, len(texts))
	for i, text := range texts {
		parts := strings.Split(text, ",")
		ok := len(parts) == 3
		for axis := 0; ok && axis < 3; axis++ {
			f, err := strconv.ParseFloat(strings.TrimSpace(parts[axis]), 32)
			points[i][axis], ok = float32(f), err == nil
		}
		if !ok || !geom.Finite(points[i]) {
			return nil, fmt.Errorf("--at=%s is not three finite numbers, as in --at=0,1.5,-2", text)
		}
	}
	return points, nil
}

func writeProbesJSON(out *bufio.Writer, fields probe.Model, points []geom.Vec3) {
	fmt.Fprint(out, `{"format":"scenescope.probe","version":1,"probes":`)
	dump.WriteList(out, len(points), func(to []byte, i int) []byte {
		accel := fields.AccelAt(points[i])
		to = dump.AppendNumbers(append(to, `{"at":`...), points[i][:]...)
		return append(dump.AppendNumbers(append(to, `,"accel":`...), accel[:]...), '}')
	})
	fmt.Fprintln(out, "}")
}

func writeProbesText(out *bufio.Writer, snapshot *extract.Snapshot, fields probe.Model, points []geom.Vec3) {
	for _, p := range points {
		accel := fields.AccelAt(p)
		fmt.Fprintf(out, "at %s  accel %s  length %.6g\n", vectorText(p), vectorText(accel), geom.Length(accel))
		for _, share := range fields.SharesAt(p) {
			fmt.Fprintf(out, "    %s  r=%.4g u=%.4g f=%.4g  %s\n", diag.Printable(snapshot.FieldPath(share.Field)),
				share.R, share.U, share.F, vectorText(share.Accel))
		}
	}
}
