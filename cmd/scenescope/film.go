package main

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/film"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
)

type filmFlags struct {
	output, size, camera, pixel string
	format, show                *choice
	straight                    bool
}

func filmCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "film SCENE",
		Short: "Trace the picture that the renderer makes with rays that the fields bend",
		Example: `  scenescope film level.tscn -o film.png --size 960x540
  scenescope film level.tscn -o bend.png --show deflection
  scenescope film level.tscn --pixel 80,45`,
		Args: arguments("SCENE"),
	}
	scene, f, flags := addSceneFlags(cmd), &filmFlags{}, cmd.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "write the picture as a PNG to a `FILE`; - is standard output")
	flags.StringVar(&f.size, "size", "", "the picture's size in pixels, as `WxH` (default: the scene's film's)")
	flags.StringVar(&f.camera, "camera", "", "trace from the Camera3D at `NODE` (default: the current one)")
	flags.StringVar(&f.pixel, "pixel", "", "print the path of the ray of the pixel `X,Y`; the top left is 0,0")
	flags.BoolVar(&f.straight, "straight", false, "leave out the fields and boundary layers, for comparison")
	f.show = addChoice(cmd, "show", "what the picture's colours stand for", words(film.Shows())...)
	f.format = addChoice(cmd, "format", "how to write the result", "text", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return f.run(cmd, scene, args[0]) }
	return cmd
}

// parse checks the flags before any time is spent on the scene. A size that is not given is zero.
func (f *filmFlags) parse() (size, pixel image.Point, err error) {
	if f.output == "-" && (f.format.value == "json" || f.pixel != "") {
		return size, pixel, errors.New("--format json and --pixel print to standard output, so -o needs a file")
	}
	if f.pixel != "" {
		x, y, _ := strings.Cut(f.pixel, ",")
		var xErr, yErr error
		pixel.X, xErr = strconv.Atoi(strings.TrimSpace(x))
		pixel.Y, yErr = strconv.Atoi(strings.TrimSpace(y))
		if xErr != nil || yErr != nil {
			return size, pixel, fmt.Errorf("--pixel is %q, but must be two whole numbers, as in --pixel 80,45", f.pixel)
		}
	}
	if f.size != "" {
		size, err = parsePictureSize(f.size)
	}
	return size, pixel, err
}

func (f *filmFlags) run(cmd *cobra.Command, scene *sceneFlags, path string) error {
	size, pixel, err := f.parse()
	if err != nil {
		return err
	}
	result, origin, err := scene.loadQuietly(cmd, path)
	if err != nil {
		return err
	}
	prepared, err := f.prepare(result)
	if err != nil {
		return err
	}
	// The film has the start-up rules applied, and so needs no word of what they change.
	found := slices.DeleteFunc(slices.Concat(result.Diagnostics, prepared.Notices), func(d diag.Diagnostic) bool {
		return d.Code == "overwritten-at-start"
	})
	if err := printDiagnostics(cmd, origin, found); err != nil {
		return err
	}
	if f.size == "" {
		size = prepared.Size
	}
	if f.pixel != "" {
		err = f.printRay(cmd, prepared, size, pixel)
	}
	if err == nil && (f.pixel == "" || f.output != "") {
		err = f.writePicture(cmd, prepared, size)
	}
	return forTerminal(origin, err)
}

func (f *filmFlags) prepare(result *document.Result) (*film.Film, error) {
	prepared, err := film.New(result.Snapshot, result.Blockout)
	if err != nil {
		return nil, err
	}
	if f.camera != "" {
		n, found := prepared.Snapshot.Scene.Find(f.camera)
		if !found || !n.Is(model.Camera) {
			return nil, fmt.Errorf("--camera: %q is no Camera3D; a path starts with the name of the scene's root",
				f.camera)
		}
		prepared = prepared.Through(film.CameraOf(n))
	}
	if f.straight {
		prepared = prepared.Straight()
	}
	return prepared, nil
}

func (f *filmFlags) writePicture(cmd *cobra.Command, prepared *film.Film, size image.Point) error {
	picture, err := prepared.Trace(cmd.Context(), size)
	if err != nil {
		return err
	}
	show := film.Show(f.show.value)
	if f.output != "" {
		pixels, encoder := picture.Image(show, film.LegendOf(show, picture)), png.Encoder{
			CompressionLevel: png.BestSpeed,
		}
		err = writeOutput(cmd, f.output, func(out io.Writer) error { return encoder.Encode(out, pixels) })
	}
	switch {
	case err != nil || f.output == "-" || f.pixel != "":
		return err
	case f.format.value == "json":
		return picture.WriteJSON(cmd.OutOrStdout())
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	writeFilmText(out, picture, show)
	return out.Flush()
}

func pathIn(f *film.Film, id model.NodeID) string {
	if id == model.NoNode {
		return "none"
	}
	return diag.Printable(f.Snapshot.Scene.Node(id).Path())
}

func writeFilmText(out *bufio.Writer, p *film.Picture, show film.Show) {
	const mostSwatches = 20
	f, jumped, ends := p.Film, 0, map[film.End]int{}
	for _, pixel := range p.Pixels {
		ends[pixel.End]++
		jumped += int(min(pixel.Jumps, 1))
	}
	fmt.Fprintf(out, "film      %dx%d\ncamera    %s\nrenderer  %s\n", p.Size.X, p.Size.Y, pathIn(f, f.Camera.Node),
		pathIn(f, f.Renderer))
	fmt.Fprintf(out, "rays      hit=%d steps=%d far=%d absorbed=%d, and %d pass a portal\n", ends[film.Hit],
		ends[film.OutOfSteps], ends[film.Far], ends[film.Absorbed], jumped)
	legend := film.LegendOf(show, p)
	fmt.Fprintln(out, strings.TrimSpace(fmt.Sprintf("legend    %s  %s", show, legend.String())))
	for _, s := range legend.Swatches[:min(len(legend.Swatches), mostSwatches)] {
		if s.Body != model.NoNode {
			s.Label = pathIn(f, s.Body)
		}
		fmt.Fprintf(out, "    #%02x%02x%02x  %5.1f%%  %s\n", s.Colour.R, s.Colour.G, s.Colour.B,
			100*float64(s.Pixels)/float64(len(p.Pixels)), s.Label)
	}
	if more := len(legend.Swatches) - mostSwatches; more > 0 {
		fmt.Fprintf(out, "    and %d more bodies\n", more)
	}
}

func (f *filmFlags) printRay(cmd *cobra.Command, prepared *film.Film, size, pixel image.Point) error {
	ray, err := prepared.Ray(cmd.Context(), size, pixel)
	if err != nil {
		return err
	}
	if f.format.value == "json" {
		return prepared.WriteRayJSON(cmd.OutOrStdout(), ray)
	}
	out, end := bufio.NewWriter(cmd.OutOrStdout()), ray.End.Description()
	if ray.End == film.Hit {
		end = "hit " + pathIn(prepared, ray.Hit)
	}
	fmt.Fprintf(out, "pixel %d,%d of %dx%d: %s after %d steps and %.6g m, turned by %.3f degrees, portals: %d\n",
		pixel.X, pixel.Y, size.X, size.Y, end, ray.Steps, ray.Distance, ray.Deflection*180/math.Pi, ray.Jumps)
	for _, bend := range ray.Fields {
		fmt.Fprintf(out, "    %s turned it by %.3f degrees in %d steps\n", pathIn(prepared, bend.Field),
			bend.Turn*180/math.Pi, bend.Steps)
	}
	for i, step := range ray.Path {
		fmt.Fprintf(out, "%5d  to %s  length %.4g  accel %s", i, vectorText(step.To), step.Length,
			vectorText(step.Accel))
		for _, id := range step.Layers {
			fmt.Fprint(out, "  ", pathIn(prepared, id))
		}
		fmt.Fprintln(out)
	}
	return out.Flush()
}
