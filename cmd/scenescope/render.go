package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport"
	"github.com/scenescope/scenescope/viewport/camera"
)

// longestSide keeps a picture within a gigabyte.
const longestSide = 16384

type renderFlags struct {
	output, size, layers, selected string
	camera, dragged                string
	eyeAt, targetAt                *geom.Vec3 // nil unless given
	fov                            float32
	view, grid, theme, shading     *choice
	scale                          float32
	frames                         int
	keepWalls                      bool
}

func renderCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "render SCENE -o FILE.png",
		Short: "Draw the viewport's picture of a scene, with no window or GPU",
		Long: "Draw the viewport's picture of a scene, with no window or GPU.\n\nLayers: " +
			strings.ReplaceAll(viewport.AllLayers.String(), ",", ", ") + ".",
		Example: `  scenescope render level.tscn -o level.png
  scenescope render level.tscn -o plan.png --view top --layers default,field-tlas
  scenescope render level.tscn -o lens.png --select Level/Lens --size 2560x1440 --scale 2
  scenescope render level.tscn -o shot.png --shading lit --eye=8,3,8 --target=0,1,0 --fov 60`,
		Args: arguments("SCENE"),
	}
	scene, f := addSceneFlags(cmd), addRenderFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		view, err := f.plainView(cmd.Flags())
		if err != nil {
			return err
		}
		if f.dragged != "" {
			return f.renderDrag(cmd, scene, args[0], view)
		}
		result, err := scene.load(cmd, args[0])
		if err != nil {
			return err
		}
		content := viewport.NewContent(result.Source(), nil)
		return f.render(cmd, content, view,
			func(frame int, view viewport.View) (*viewport.Content, viewport.View, error) {
				view.Camera = view.Camera.Orbit(2*math.Pi*float32(frame)/float32(f.frames), 0)
				return content, view, nil
			})
	}
	return cmd
}

func addRenderFlags(cmd *cobra.Command) *renderFlags {
	f, flags := &renderFlags{}, cmd.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "write the PNG to a `FILE`, atomically; - is standard output")
	flags.StringVar(&f.size, "size", "1280x720", "the picture's size in pixels, as `WxH`")
	flags.StringVar(&f.layers, "layers", "default",
		"what to draw: a `LIST` of layers, default or all, with commas between")
	flags.StringVar(&f.selected, "select", "", "highlight a `NODE`, and frame the picture on it")
	flags.Float32Var(&f.scale, "scale", 1, "multiply the size of lines, glyphs and labels by `N`")
	flags.IntVar(&f.frames, "frames", 0, "first orbit in `N` frames at full resolution, and print the median time")
	flags.StringVar(&f.dragged, "drag", "", "in each of the --frames, move a `NODE` 0.01 along X in place of the orbit")
	flags.BoolVar(&f.keepWalls, "keep-walls", false, "leave closed rooms shut")
	flags.String("eye", "", "look from the point `X,Y,Z`, with Y up")
	flags.String("target", "", "look at the point `X,Y,Z`")
	flags.Float32Var(&f.fov, "fov", camera.Default().FOV, "the vertical field of view, in `DEGREES`")
	flags.StringVar(&f.camera, "camera", "", "look through the Camera3D at `NODE`")
	f.shading = addChoice(cmd, "shading", "how to colour solids", words(viewport.Shadings())...)
	f.view = addChoice(cmd, "view", "where to look from", words(camera.Views())...)
	f.grid = addChoice(cmd, "grid", "the grid on solids that have none of their own", words(viewport.GridPresets())...)
	f.theme = addChoice(cmd, "theme", "the colours of the sky and of lines", "dark", "light")
	return f
}

func words[Word ~string](list []Word) (plain []string) {
	for _, word := range list {
		plain = append(plain, string(word))
	}
	return plain
}

// plainView checks the flags before any time is spent on the scene, and gives the view as far as they decide it.
func (f *renderFlags) plainView(flags *pflag.FlagSet) (view viewport.View, err error) {
	switch {
	case f.output == "":
		return view, errors.New("render needs a file to write: add -o FILE.png")
	case f.frames < 0:
		return view, fmt.Errorf("--frames is %d, but cannot be negative", f.frames)
	case f.dragged != "" && f.frames == 0:
		return view, errors.New("--drag moves a node in each frame, so it needs --frames N")
	case f.frames > 0 && f.output == "-":
		return view, errors.New("--frames prints to standard output, so the picture needs a file: use -o FILE.png")
	case !(f.scale >= 0.25 && f.scale <= 8):
		return view, fmt.Errorf("--scale is %v, but must be from 0.25 to 8", f.scale)
	case !(f.fov >= 1 && f.fov <= 170):
		return view, fmt.Errorf("--fov is %v, but must be from 1 to 170 degrees", f.fov)
	case f.camera != "" && slices.ContainsFunc([]string{"eye", "target", "fov", "view"}, flags.Changed):
		return view,
			errors.New("--camera decides the whole view, so it cannot go with --eye, --target, --fov or --view")
	case flags.Changed("eye") && flags.Changed("view"):
		return view, errors.New("--eye and --view both say where to look from: give one of them")
	}
	view = viewport.View{
		Camera: camera.Default().From(camera.View(f.view.value)), Scale: f.scale,
		Grid: viewport.GridPreset(f.grid.value), KeepWalls: f.keepWalls, Shading: viewport.Shading(f.shading.value),
	}
	view.Camera.FOV = f.fov
	f.eyeAt, err = optionalPoint("eye", flags)
	if err == nil {
		f.targetAt, err = optionalPoint("target", flags)
	}
	if err != nil {
		return view, err
	}
	if f.theme.value == "light" {
		view.Theme = viewport.Light
	}
	view.Size, err = parsePictureSize(f.size)
	if err != nil {
		return view, err
	}
	view.Layers, err = viewport.ParseLayers(f.layers)
	return view, err
}

func optionalPoint(name string, flags *pflag.FlagSet) (*geom.Vec3, error) {
	if !flags.Changed(name) {
		return nil, nil
	}
	var point geom.Vec3
	text := flags.Lookup(name).Value.String()
	parts := strings.Split(text, ",")
	for axis := range point {
		number, err := strconv.ParseFloat(strings.TrimSpace(parts[min(axis, len(parts)-1)]), 32)
		point[axis] = float32(number)
		if err != nil || len(parts) != len(point) || !geom.Finite(point) {
			return nil, fmt.Errorf("--%s is %q, but must be three numbers, as in --%[1]s=4,2.5,-1", name, text)
		}
	}
	return &point, nil
}

func parsePictureSize(text string) (image.Point, error) {
	first, second, _ := strings.Cut(strings.ToLower(text), "x")
	width, widthErr := strconv.Atoi(first)
	height, heightErr := strconv.Atoi(second)
	if widthErr != nil || heightErr != nil || min(width, height) < 1 || max(width, height) > longestSide {
		return image.Point{}, fmt.Errorf("--size is %q, but must be like 1280x720, with each side from 1 to %d", text,
			longestSide)
	}
	return image.Pt(width, height), nil
}

// animation gives what one of the timed frames shows.
type animation func(frame int, first viewport.View) (*viewport.Content, viewport.View, error)

func (f *renderFlags) render(cmd *cobra.Command, content *viewport.Content, view viewport.View, next animation) error {
	if f.layers == "default" {
		view.Layers = content.DefaultLayers()
	}
	view.Camera = content.Home(view.Camera, view.Size)
	if f.selected != "" {
		view.Selected = content.Find(f.selected)
		if view.Selected.Kind == viewport.Nothing {
			return fmt.Errorf("--select: there is no node %q; a path starts with the name of the scene's root",
				f.selected)
		}
		box := content.Bounds(view.Selected)
		view.Camera = view.Camera.Frame(box.Grown(box.Size().Len()/4), view.Size)
	}
	if err := f.aim(content, &view); err != nil {
		return err
	}
	var renderer viewport.Renderer
	var picture *image.RGBA
	var times []time.Duration
	for frame := range f.frames {
		start := time.Now()
		shown, seen, err := next(frame, view)
		if err := cmp.Or(err, cmd.Context().Err()); err != nil {
			return err
		}
		content, picture = shown, renderer.Render(shown, seen, picture)
		times = append(times, time.Since(start))
	}
	view.Quality = viewport.Smooth
	picture = renderer.Render(content, view, picture)
	if view.Shading != viewport.Clay {
		for _, problem := range content.TextureProblems() {
			fmt.Fprintln(cmd.ErrOrStderr(), problem.Error())
		}
	}
	if err := content.WriteLabels(picture, view); err != nil {
		return err
	}
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := writeOutput(cmd, f.output,
		func(out io.Writer) error { return encoder.Encode(out, picture) }); err != nil || f.frames == 0 {
		return err
	}
	slices.Sort(times)
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "frame_ms=%.2f\n", times[len(times)/2].Seconds()*1000)
	return err
}

// aim applies --camera, --eye and --target to a view that frames the scene.
func (f *renderFlags) aim(content *viewport.Content, view *viewport.View) error {
	if f.camera != "" {
		through, isCamera := content.CameraOf(content.Find(f.camera), view.Size)
		if !isCamera {
			return fmt.Errorf("--camera: %q is no Camera3D; a path starts with the name of the scene's root", f.camera)
		}
		view.Camera, view.KeepWalls = through, true
	}
	if f.targetAt != nil {
		view.Camera.Target = *f.targetAt
	}
	if f.eyeAt != nil {
		view.Camera = camera.LookingAt(*f.eyeAt, view.Camera.Target, f.fov)
		view.Camera.Near = min(view.Camera.Lens(view.Size).Near, 0.05) // Godot's default, for a far target
	}
	if !view.Camera.Valid() && f.eyeAt != nil {
		return errors.New("--eye must be from 0.001 to 10 million metres away from the target")
	}
	return nil
}
