package rules

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/scenescope/scenescope/app/internal/deps"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/tscn"
)

// Project is what the rules know of a whole project. Each fact is found when it is first asked for. It is safe for
// concurrent use.
type Project struct {
	*model.Project
	// Users has the scenes that use each file.
	Users         func() deps.Index
	hasExtensions func() bool
	rules         []Rule

	mu    sync.Mutex
	files map[string]func() checkedFile
}

// NewProject reads nothing yet.
func NewProject(project *model.Project) *Project {
	p := &Project{Project: project, files: map[string]func() checkedFile{}}
	p.Users = sync.OnceValue(func() deps.Index { return deps.NewIndex(project, deps.Scenes(project)) })
	p.hasExtensions = sync.OnceValue(func() bool {
		return slices.ContainsFunc(project.Files(), func(res string) bool { return path.Ext(res) == ".gdextension" })
	})
	for _, topic := range Topics() {
		p.rules = append(p.rules, topic.Rules...)
	}
	return p
}

func (p *Project) rulesFor(n model.Node) (rules []*Rule) {
	for i := range p.rules {
		if rule := &p.rules[i]; rule.Node != nil &&
			(rule.Classes == nil || slices.ContainsFunc(rule.Classes, n.Inherits)) {
			rules = append(rules, rule)
		}
	}
	return rules
}

// InFolder reports whether there is a project.godot. A lone scene's folder may be a whole disk, and is not searched.
func (p *Project) InFolder() bool { return len(p.Settings().Sections) > 0 }

func (p *Project) isInstanced(res string) bool { return p.InFolder() && len(p.Users()[res]) > 0 }

// setting is a value of project.godot, named as Godot's project settings name it.
func (p *Project) setting(name string) tscn.Value {
	section, key, _ := strings.Cut(name, "/")
	return p.Settings().Section(section).Property(key)
}

func (p *Project) isOn(name string) bool {
	on, _ := p.setting(name).Bool()
	return on
}

// renderer is "forward_plus", "mobile" or "gl_compatibility".
func (p *Project) renderer() string {
	if name, ok := p.setting("rendering/renderer/rendering_method").Text(); ok {
		return name
	}
	return "forward_plus"
}

// checkedFile is what the file rules found in one file, and the scenes and resources that it loads.
type checkedFile struct {
	findings []diag.Diagnostic
	loads    []string
}

// fileFindings applies the file rules to a file, and to all that it loads.
func (p *Project) fileFindings(top *tscn.File) []diag.Diagnostic {
	own := p.check(top)
	findings, queue, seen := own.findings, own.loads, map[string]bool{top.Name: true}
	for ; len(queue) > 0; queue = queue[1:] {
		if !seen[queue[0]] {
			seen[queue[0]] = true
			loaded := p.checkOnDisk(queue[0])
			findings, queue = append(findings, loaded.findings...), append(queue, loaded.loads...)
		}
	}
	return findings
}

func (p *Project) checkOnDisk(res string) checkedFile {
	p.mu.Lock()
	if p.files[res] == nil {
		p.files[res] = sync.OnceValue(func() checkedFile {
			if file, err := p.Read(res); err == nil { // loading reports the others
				return p.check(file)
			}
			return checkedFile{}
		})
	}
	checked := p.files[res]
	p.mu.Unlock()
	return checked()
}

func (p *Project) check(file *tscn.File) (checked checkedFile) {
	subject := &FileSubject{File: file, project: p, uses: p.DeclaredIn(file)}
	for i := range p.rules {
		subject.rule = &p.rules[i]
		if subject.rule.File != nil && !inGodot3Format(file) {
			subject.rule.File(subject)
		}
	}
	for _, use := range subject.uses {
		if !use.Missing && (deps.IsScene(use.Path) || path.Ext(use.Path) == ".tres") {
			checked.loads = append(checked.loads, use.Path)
		}
	}
	checked.findings = subject.findings
	return checked
}

// FileSubject is the file that a rule is looking at.
type FileSubject struct {
	*tscn.File
	// uses has an item for each ext_resource, in order.
	uses []model.Use

	project  *Project
	rule     *Rule
	findings []diag.Diagnostic
}

func (f *FileSubject) say(severity diag.Severity, at diag.Location, message string) {
	f.findings = append(f.findings,
		diag.Diagnostic{Location: at, Severity: severity, Code: f.rule.Code, Message: message, Hint: f.rule.Cure})
}
