package document

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/scenescope/scenescope/assets"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/tscn"
)

const resPrefix = "res://"

// Origin is where a scene comes from.
type Origin struct {
	// Files is the project. Dir is its folder on disk, which a bundled sample does not have.
	Files fs.FS
	Dir   string
	// Res is the scene's res:// path. File is its path on disk, which a sample or a new scene does
	// not have. A file may lie outside Dir, as the copies that git hands to a difftool do.
	Res  string
	File string

	unsaved string // the text of a scene that has no file yet
}

// SampleOrigin is a bundled sample.
func SampleOrigin(res string) Origin { return Origin{Files: assets.Samples(), Res: res} }

// NewOrigin is an empty scene in a project, or in none if projectDir is "".
func NewOrigin(projectDir string) Origin {
	origin := Origin{Files: embed.FS{}, Dir: projectDir, Res: resPrefix + "untitled.tscn", unsaved: emptyScene}
	if projectDir != "" {
		origin.Files = os.DirFS(projectDir)
	}
	return origin
}

const emptyScene = "[gd_scene format=3]\n\n[node name=\"Level\" type=\"CSGCombiner3D\"]\nuse_collision = true\n"

// Sample reports whether the scene is a bundled sample.
func (o Origin) Sample() bool { return o.Files != nil && o.File == "" && o.unsaved == "" }

// Name is what a title calls the scene.
func (o Origin) Name() string { return path.Base(o.Res) }

// Locate finds the project of a scene, given as a path on disk or as res://. An empty projectDir
// stands for the nearest folder above with a project.godot, or else the scene's own.
func Locate(scene, projectDir string) (Origin, error) {
	inProject, isRes := strings.CutPrefix(scene, resPrefix)
	dir, err := ProjectDir(projectDir, scene)
	if err != nil {
		return Origin{}, err
	}
	if isRes {
		scene = filepath.Join(dir, filepath.FromSlash(inProject))
	}
	file, err := filepath.Abs(scene)
	if err != nil {
		return Origin{}, err
	}
	res, err := model.ResPath(dir, file)
	if err != nil {
		if isRes {
			return Origin{}, err
		}
		res = resPrefix + filepath.Base(file)
	}
	return Origin{Files: os.DirFS(dir), Dir: dir, Res: res, File: file}, nil
}

// ProjectDir gives the folder that the user chose, or else the project around a path.
func ProjectDir(chosen, near string) (string, error) {
	if chosen == "" {
		if strings.HasPrefix(near, resPrefix) {
			near = "."
		}
		return model.FindProject(near)
	}
	if info, err := os.Stat(chosen); err != nil || !info.IsDir() {
		return "", fmt.Errorf("the project %s is not a folder", chosen)
	}
	return filepath.Abs(chosen)
}

// Read parses the scene's file, and gives it with a project that has read nothing else yet.
func (o Origin) Read() (*model.Project, *tscn.File, error) { return o.reread(nil) }

// reread shares what it can with an earlier version of the file, which may be nil.
func (o Origin) reread(earlier *tscn.File) (*model.Project, *tscn.File, error) {
	project := model.NewProject(o.Files)
	if o.unsaved != "" {
		return project, tscn.Parse(o.Res, o.unsaved), nil
	}
	reader := project
	if o.outsideProject() {
		reader = model.NewProject(os.DirFS(filepath.Dir(o.File)))
	}
	file, err := reader.Reread(o.Res, earlier)
	return project, file, err
}

func (o Origin) outsideProject() bool { return o.File != "" && o.File != o.inProject(o.Res) }

func (o Origin) inProject(res string) string {
	return filepath.Join(o.Dir, filepath.FromSlash(strings.TrimPrefix(res, resPrefix)))
}

// OnDisk turns a res:// path into a path on disk. Anything else, and a sample's path, stays as it is.
func (o Origin) OnDisk(res string) string {
	switch {
	case res == o.Res && o.File != "":
		return o.File
	case o.Dir == "" || !strings.HasPrefix(res, resPrefix):
		return res
	}
	return o.inProject(res)
}

// ForTerminal is a diagnostic with paths that an editor or a terminal can follow: relative to the
// working folder where they are below it.
func (o Origin) ForTerminal(d diag.Diagnostic) diag.Diagnostic {
	short := func(res string) string {
		name := o.OnDisk(res)
		if here, err := os.Getwd(); err == nil {
			if relative, err := filepath.Rel(here, name); err == nil && filepath.IsLocal(relative) {
				return relative
			}
		}
		return name
	}
	d.File = short(d.File)
	d.Chain = append([]diag.Location(nil), d.Chain...)
	for i := range d.Chain {
		d.Chain[i].File = short(d.Chain[i].File)
	}
	return d
}
