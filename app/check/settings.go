package check

// This file reads which findings a project, or one node, has switched off.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/internal/textfile"
	"github.com/scenescope/scenescope/internal/variant"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/tscn"
)

const (
	settingsFile    = "res://scenescope.cfg"
	settingsVersion = 1
	// offKey is the metadata that switches codes off for one node.
	offKey = "metadata/scenescope_check_off"
)

type settings struct {
	off Off
	// excluded has the res:// paths of the files and folders whose findings are left out.
	excluded []string
	faults   []diag.Diagnostic
}

func settingsFault(at diag.Location, message string) diag.Diagnostic {
	return diag.Diagnostic{Location: at, Severity: diag.Error, Code: "check-settings", Message: message}
}

func readSettings(project *model.Project) (s settings) {
	data, err := project.ReadFile(settingsFile)
	if err != nil {
		if project.Exists(settingsFile) {
			s.faults = append(s.faults, settingsFault(diag.Location{File: settingsFile}, err.Error()))
		}
		return s
	}
	file := tscn.ParseConfig(settingsFile, textfile.Decode(data))
	if file.Broken() {
		s.faults = append(s.faults, *file.FirstError())
	}
	for i, section := range file.Sections {
		for _, field := range section.Properties {
			if err := s.take(section.Tag, field); err != nil {
				s.faults = append(s.faults, settingsFault(file.Locate(i, field), err.Error()))
			}
		}
	}
	return s
}

func (s *settings) take(section string, field tscn.Field) (err error) {
	switch section + "/" + field.Key {
	case "check/version":
		if version, _ := field.Value.Int(); version != settingsVersion {
			return fmt.Errorf("this Scenescope reads version %d of the settings; update it", settingsVersion)
		}
	case "check/off":
		s.off, err = ParseOff(words(field.Value))
	case "check/exclude":
		for _, name := range variant.Strings(field.Value) {
			s.excluded = append(s.excluded, "res://"+strings.Trim(strings.TrimPrefix(name, "res://"), "/"))
		}
		if len(s.excluded) == 0 && field.Value.Type() != tscn.Array {
			return fmt.Errorf("exclude takes a list, such as [%q]", "res://addons")
		}
	default:
		return fmt.Errorf("there is no setting %s here; a section [check] may have version, off and exclude", field.Key)
	}
	return err
}

// words reads a list of strings, or one string with commas or blanks between them.
func words(value tscn.Value) []string {
	text, isString := value.Text()
	if !isString {
		text = strings.Join(variant.Strings(value), " ")
	}
	return strings.Fields(strings.ReplaceAll(text, ",", " "))
}

// filter tells which diagnostics of one scene are switched off.
type filter struct {
	settings
	// byNode has the codes that nodes switch off, by path.
	byNode map[string][]string
}

func (p *Project) filterFor(scene *model.Scene) filter {
	f, seen := filter{p.settings(), map[string][]string{}}, map[diag.Location]bool{}
	f.faults = slices.Clone(f.faults)
	for n := range scene.Root().Subtree() {
		setting, ok := n.Properties().Lookup(offKey)
		if !ok {
			continue
		}
		f.byNode[n.Path()] = words(setting.Value)
		if _, err := ParseOff(words(setting.Value)); err != nil && !seen[setting.Location()] {
			seen[setting.Location()], f.faults = true, append(f.faults, settingsFault(setting.Location(), err.Error()))
		}
	}
	return f
}

func (f filter) isOff(d diag.Diagnostic) bool {
	isExcluded := func(res string) bool { return strings.HasPrefix(d.File+"/", res+"/") }
	return f.off[d.Code] || slices.ContainsFunc(f.excluded, isExcluded) || slices.Contains(f.byNode[d.Path], d.Code)
}

// Filter gives a new list of a scene's diagnostics, without those that the project or their node has switched off.
// Those about a missing node are only notes if Godot may import one of the scene's models differently.
func (p *Project) Filter(scene *model.Scene, list []diag.Diagnostic) []diag.Diagnostic {
	if len(list) == 0 {
		return nil
	}
	list = slices.DeleteFunc(slices.Clone(list), p.filterFor(scene).isOff)
	lowerIfUnsure(scene, list)
	return list
}

func lowerIfUnsure(scene *model.Scene, list []diag.Diagnostic) {
	if !slices.ContainsFunc(scene.Diagnostics(), func(d diag.Diagnostic) bool {
		return d.Code == "fbx-converter" || d.Code == "stale-import" || d.Code == "import-script"
	}) {
		return
	}
	aboutMissingNodes := []string{
		"vanished-override", "vanished-parent", "dead-node-path", "dead-track", "dead-connection",
		"bone-attachment-unbound",
	}
	for i := range list {
		if slices.Contains(aboutMissingNodes, list[i].Code) {
			list[i].Severity = diag.Note
		}
	}
}
