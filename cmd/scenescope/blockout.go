package main

import (
	"bufio"
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/scenescope/scenescope/app/dump"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model/diag"
)

func blockoutCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "blockout SCENE",
		Short: "List what the generators place, and measure the CSG solids",
		Example: `  scenescope blockout level.tscn
  scenescope blockout level.tscn --set Root/Rubble:seed=7 --format json
  scenescope blockout level.tscn --glb level.glb`,
		Args: arguments("SCENE"),
	}
	scene := addSceneFlags(cmd)
	format := addChoice(cmd, "format", "how to write the result", "text", "json")
	glb := cmd.Flags().String("glb", "",
		"also write the visible solids and copies to `FILE` as binary glTF; - writes only that, to standard output")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		result, err := scene.load(cmd, args[0])
		if err != nil {
			return err
		}
		if result.Blockout == nil {
			return errors.New("blockout needs the scene: a dump holds no generators or brushes")
		}
		if *glb != "" {
			if err := writeOutput(cmd, *glb, result.Blockout.WriteGLB); err != nil || *glb == "-" {
				return err
			}
		}
		out := bufio.NewWriter(cmd.OutOrStdout())
		if format.value == "json" {
			writeBlockoutJSON(out, result.Blockout)
		} else {
			writeBlockoutText(out, result.Blockout)
		}
		return out.Flush()
	}
	return cmd
}

func writeBlockoutJSON(out *bufio.Writer, result *blockout.Result) {
	fmt.Fprint(out, `{"format":"scenescope.blockout","version":1,"generators":`)
	dump.WriteList(out, len(result.Generators), func(to []byte, i int) []byte {
		g := &result.Generators[i]
		to = dump.AppendString(append(to, `{"path":`...), result.Scene.Node(g.Node).Path())
		to = dump.AppendString(append(to, `,"class":`...), string(g.Class))
		to = dump.AppendString(append(to, `,"summary":`...), g.Summary)
		to = append(to, `,"instances":[`...)
		for k, instance := range g.Instances {
			if k > 0 {
				to = append(to, ',')
			}
			to = dump.AppendTransform(append(to, '\n'), instance)
		}
		return append(to, "]}"...)
	})
	fmt.Fprint(out, `,"solids":`)
	dump.WriteList(out, len(result.Solids), func(to []byte, i int) []byte {
		solid := &result.Solids[i]
		to = dump.AppendString(append(to, `{"path":`...), result.Scene.Node(solid.Node).Path())
		to = dump.AppendNumber(append(to, `,"volume":`...), float32(solid.Volume))
		to = dump.AppendNumber(append(to, `,"area":`...), float32(solid.Area))
		return append(strconv.AppendInt(append(to, `,"triangles":`...), int64(solid.Triangles), 10), '}')
	})
	fmt.Fprintln(out, "}")
}

func writeBlockoutText(out *bufio.Writer, result *blockout.Result) {
	fmt.Fprintf(out, "Generators: %d\n", len(result.Generators))
	for i := range result.Generators {
		g := &result.Generators[i]
		fmt.Fprintf(out, "  %s  %s  %s\n", diag.Printable(result.Scene.Node(g.Node).Path()), g.Class,
			diag.Printable(g.Summary))
		for _, notice := range g.Notices {
			fmt.Fprintf(out, "    %s: %s [%s]\n", notice.Severity, diag.Printable(notice.Message), notice.Code)
		}
	}
	fmt.Fprintf(out, "Solids: %d\n", len(result.Solids))
	for i := range result.Solids {
		solid := &result.Solids[i]
		root, remark := result.Scene.Node(solid.Node), ""
		if !root.VisibleInTree() {
			remark = "  hidden"
		}
		fmt.Fprintf(out, "  %s  volume %.6g  area %.6g  triangles %d%s\n", diag.Printable(root.Path()), solid.Volume,
			solid.Area, solid.Triangles, remark)
	}
}
