package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/scenescope/scenescope/app/check"
	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/internal/cireport"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
)

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PATH...",
		Short: "List what is broken or will give a wrong result, in scenes or whole folders",
		Example: `  scenescope check level.tscn
  scenescope check . --strict --off missing-asset,field-turned
  scenescope check . --baseline known.json --format github
  scenescope check --list-codes`,
	}
	scene, flags := addSceneFlags(cmd), cmd.Flags()
	format := addChoice(cmd, "format", "how to write the result", "text", "json", "github", "junit", "sarif")
	strict := flags.Bool("strict", false, "exit with 1 for warnings too")
	notes := flags.Bool("notes", false, "list the notes of a folder's scenes too")
	codes := flags.StringSlice("off", nil, "switch a `CODE` off (repeatable, or with commas between)")
	list := flags.Bool("list-codes", false, "list every code with its cause and cure, and check nothing")
	baseline := flags.String("baseline", "", "leave out the findings that a `FILE` lists, so that only new ones count")
	newBaseline := flags.String("write-baseline", "", "write the findings to a `FILE` for --baseline, and exit with 0")
	cmd.MarkFlagsMutuallyExclusive("baseline", "write-baseline")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *list {
			return writeCatalogue(cmd.OutOrStdout())
		}
		off, err := check.ParseOff(*codes)
		if err != nil {
			return err
		}
		targets, err := findTargets(args, scene)
		if err != nil {
			return err
		}
		reports, err := checkAll(cmd, scene, targets, *notes)
		if err != nil {
			return err
		}
		run := cireport.Run{Findings: off.Filter(check.Merge(reports)), Strict: *strict, Version: cmd.Root().Version}
		for _, report := range reports {
			run.Scenes = append(run.Scenes, report.File)
		}
		if *newBaseline != "" {
			return writeBaseline(cmd, *newBaseline, run.Findings)
		}
		run.Findings, err = withoutBaseline(cmd, *baseline, run.Findings)
		if err != nil {
			return err
		}
		err = writeFindings(cmd, format.value, run)
		if err == nil && slices.ContainsFunc(run.Findings, run.Fails) {
			return errFindings
		}
		return err
	}
	return cmd
}

// target is a scene to check. One that was named is held to more than one that was found in a folder.
type target struct {
	file  string
	named bool
}

func findTargets(paths []string, flags *sceneFlags) (targets []target, err error) {
	if len(paths) == 0 {
		return nil, errors.New("check takes at least one scene or folder; see `scenescope check --help`")
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			targets = append(targets, target{path, true})
			continue
		}
		files, err := check.Scenes(path)
		if err != nil {
			return nil, err
		}
		if len(files) == 0 {
			return nil, fmt.Errorf("there are no scenes in %s", path)
		}
		for _, file := range files {
			targets = append(targets, target{file, false})
		}
	}
	if (len(targets) > 1 || !targets[0].named) && (len(flags.changes) > 0 || flags.entities != "") {
		return nil, errors.New("--set and --entities go with one scene, and not with several or a folder")
	}
	return targets, nil
}

// checkAll works on every core. The scenes of one project share the files that have been parsed.
func checkAll(cmd *cobra.Command, flags *sceneFlags, targets []target, notes bool) ([]check.Report, error) {
	reports, failures := make([]check.Report, len(targets)), make([]error, len(targets))
	projects := &projects{byDir: map[string]*model.Project{}, checkers: map[*model.Project]*check.Project{}}
	progress := newProgress(cmd.ErrOrStderr(), len(targets))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, t := range targets {
		workers.Go(func() error {
			defer progress.step()
			reports[i], failures[i] = checkOne(cmd, flags, projects, t)
			reports[i].Diagnostics = slices.DeleteFunc(reports[i].Diagnostics, func(d diag.Diagnostic) bool {
				return !t.named && d.Severity == diag.Note && (!notes || d.Code == "nothing-3d")
			})
			return nil
		})
	}
	_ = workers.Wait() // failures are kept in order, so that the same one is reported on every run
	progress.clear()
	if i := slices.IndexFunc(failures, func(err error) bool { return err != nil }); i >= 0 {
		return nil, failures[i]
	}
	return reports, nil
}

func checkOne(cmd *cobra.Command, flags *sceneFlags, projects *projects, t target) (report check.Report, err error) {
	result, origin, err := projects.load(cmd, flags, t)
	var fault *diag.Diagnostic
	if err != nil && (!errors.As(err, &fault) || t.named && result == nil && fault.Line == 0) {
		return report, err
	}
	report.File = origin.ForTerminal(diag.Diagnostic{Location: diag.Location{File: origin.Res}}).File
	if fault != nil {
		report.Diagnostics = append(report.Diagnostics, *fault)
	}
	if result == nil {
		return report, nil
	}
	found, err := result.Check(cmd.Context(), projects.checker(result))
	if err != nil {
		return report, err
	}
	for _, d := range found {
		report.Diagnostics = append(report.Diagnostics, origin.ForTerminal(d))
	}
	return report, nil
}

type projects struct {
	mu       sync.Mutex
	byDir    map[string]*model.Project
	checkers map[*model.Project]*check.Project
}

// checker is nil for a dump.
func (p *projects) checker(result *document.Result) *check.Project {
	if result.Scene == nil {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	project := result.Scene.Project()
	if p.checkers[project] == nil {
		p.checkers[project] = check.ForProject(project)
	}
	return p.checkers[project]
}

func (p *projects) load(cmd *cobra.Command, flags *sceneFlags, t target) (*document.Result, document.Origin, error) {
	origin, err := document.Locate(t.file, flags.project)
	_, outside := model.ResPath(origin.Dir, origin.File)
	if err != nil || outside != nil || origin.Dump() || len(flags.changes) > 0 || flags.entities != "" {
		return flags.loadQuietly(cmd, t.file)
	}
	p.mu.Lock()
	if p.byDir[origin.Dir] == nil {
		p.byDir[origin.Dir] = model.NewProject(origin.Files)
	}
	request := document.Request{Project: p.byDir[origin.Dir], Runtime: flags.runtime}
	p.mu.Unlock()
	request.File, err = request.Project.Read(origin.Res)
	if err != nil {
		return nil, origin, forTerminal(origin, err)
	}
	result, err := document.NewPipeline().Run(cmd.Context(), request)
	return result, origin, forTerminal(origin, err)
}
