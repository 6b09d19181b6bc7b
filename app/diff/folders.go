package diff

import (
	"maps"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/app/internal/deps"
	"github.com/scenescope/scenescope/internal/textfile"
	"github.com/scenescope/scenescope/model"
)

// Folder is a folder of one version of a project. Res is its res:// path.
type Folder struct {
	Project *model.Project
	Res     string
}

// scenes gives the res:// path of each scene, by its path within the folder.
func (f Folder) scenes() map[string]string {
	scenes, prefix := map[string]string{}, strings.TrimSuffix(f.Res, "/")+"/"
	for _, res := range deps.Scenes(f.Project) {
		if name, inside := strings.CutPrefix(res, prefix); inside {
			scenes[name] = res
		}
	}
	return scenes
}

// ScenePair is a scene that may differ between two folders.
type ScenePair struct {
	// Name is its path within the folder. Before and After are res:// paths, and either is "" if it is not there.
	Name, Before, After string
	// Moved is set if it had another name.
	Moved bool
	// Through lists the changed files that the scene uses, if its own file is the same.
	Through []string
}

// Folders lists the scenes whose file, or a file that they use, differs between two folders, in order of name. A scene
// that has moved is found again by its uid.
func Folders(before, after Folder) (pairs []ScenePair) {
	olds, news := before.scenes(), after.scenes()
	files := &fileComparison{before.Project, after.Project, map[[2]string]bool{}}
	moved := map[string]string{} // the names of those that are gone, by uid
	for name, res := range olds {
		if _, kept := news[name]; !kept {
			moved[uidOf(before.Project, res)] = name
		}
	}
	for _, name := range slices.Sorted(maps.Keys(news)) {
		pair, oldName := ScenePair{Name: name, After: news[name]}, name
		if _, kept := olds[name]; !kept && len(moved) > 0 {
			if uid := uidOf(after.Project, pair.After); uid != "" {
				oldName = moved[uid]
			}
		}
		pair.Before, pair.Moved = olds[oldName], oldName != name
		delete(olds, oldName)
		if pair.Before != "" && oldName == name && files.same(pair.Before, pair.After) {
			pair.Through = files.changedNeeds(pair.After)
			if pair.Through == nil {
				continue
			}
		}
		pairs = append(pairs, pair)
	}
	for name, res := range olds {
		pairs = append(pairs, ScenePair{Name: name, Before: res})
	}
	slices.SortFunc(pairs, func(a, b ScenePair) int { return strings.Compare(a.Name, b.Name) })
	return pairs
}

func uidOf(project *model.Project, res string) string {
	if file, err := project.Read(res); err == nil && len(file.Sections) > 0 {
		return file.Sections[0].Word("uid")
	}
	return ""
}

type fileComparison struct {
	before, after *model.Project
	known         map[[2]string]bool
}

// same is blind to the line ends that git gives text on Windows. Two missing files are the same.
func (f *fileComparison) same(before, after string) bool {
	same, known := f.known[[2]string{before, after}]
	if !known {
		a, _ := f.before.ReadFile(before)
		b, _ := f.after.ReadFile(after)
		asText := func(data string) string { return strings.ReplaceAll(textfile.Decode(data), "\r\n", "\n") }
		same = a == b || !strings.Contains(a, "\x00") && asText(a) == asText(b)
		f.known[[2]string{before, after}] = same
	}
	return same
}

func (f *fileComparison) changedNeeds(res string) (changed []string) {
	for _, edge := range deps.Needs(f.after, res) {
		if !f.same(edge.Path, edge.Path) || !f.same(edge.Path+".import", edge.Path+".import") {
			changed = append(changed, edge.Path)
		}
	}
	return changed
}
