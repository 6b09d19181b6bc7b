package main

import (
	"bufio"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/scenescope/scenescope/app/diff"
	"github.com/scenescope/scenescope/app/document"
)

// differ is the diff command with its flags.
type differ struct {
	cmd       *cobra.Command
	format    *choice
	tolerance float32
	nodes     bool
	out       *bufio.Writer
}

func diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "List what changed between two scenes, dumps, folders or commits",
		Long: "List what changed between the snapshots of two scenes or JSON dumps, and with --nodes in every " +
			"node.\n\n" +
			"A side may be REV:PATH, for a git commit, and both may be folders.\n" +
			"--set and --entities apply to NEW alone, so naming one scene twice shows what they do.",
		Example: `  scenescope diff --nodes HEAD:level.tscn level.tscn
  scenescope diff --nodes main:. .
  scenescope diff approved.json level.tscn
  scenescope diff level.tscn level.tscn --set Level/Lens:ROuter=6
  git difftool --no-prompt --extcmd 'scenescope diff --nodes' -- '*.tscn'`,
		Args: arguments("OLD", "NEW"),
	}
	scene := addSceneFlags(cmd)
	d := &differ{cmd: cmd, format: addChoice(cmd, "format", "how to write the result", "text", "json")}
	cmd.Flags().Float32Var(&d.tolerance, "tolerance", diff.DefaultTolerance,
		"numbers this close together count as the same")
	cmd.Flags().BoolVar(&d.nodes, "nodes", false, "also list every node and property that differs")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !(d.tolerance >= 0) {
			return errors.New("--tolerance must be 0 or more")
		}
		before, err := openDiffSide(cmd, sceneFlags{project: scene.project, runtime: scene.runtime}, args[0], args[1])
		if err != nil {
			return err
		}
		defer before.release()
		after, err := openDiffSide(cmd, *scene, args[1], args[0])
		if err != nil {
			return err
		}
		defer after.release()
		return d.run(before, after)
	}
	return cmd
}

func (d *differ) run(before, after *diffSide) error {
	compare := d.compareScenes
	if before.isFolder != after.isFolder {
		return errors.New("diff compares a folder only with another folder")
	} else if before.isFolder {
		compare = d.compareFolders
	}
	d.out = bufio.NewWriter(d.cmd.OutOrStdout())
	differs, err := compare(before, after)
	err = errors.Join(err, d.out.Flush())
	if err == nil && differs {
		return errFindings
	}
	return err
}

// sceneReport is what differs between two scenes.
type sceneReport struct {
	diff.Report
	nodes     []diff.NodeChange
	withNodes bool
}

func (r sceneReport) differs() bool { return !r.Same() || len(r.nodes) > 0 }

func (d *differ) report(before, after *document.Result) sceneReport {
	report := sceneReport{Report: diff.Compare(before.Snapshot, after.Snapshot, d.tolerance), withNodes: d.nodes}
	if d.nodes {
		report.nodes = diff.Nodes(before.Saved, after.Saved, d.tolerance)
	}
	return report
}

func (d *differ) compareScenes(oldSide, newSide *diffSide) (differs bool, err error) {
	before, err := oldSide.load(d.cmd)
	if err != nil {
		return false, err
	}
	after, err := newSide.load(d.cmd)
	if err != nil {
		return false, err
	}
	isDump := func(r *document.Result) bool { return r.Saved == nil && r.Res != "" }
	if d.nodes && (isDump(before) || isDump(after)) {
		return false, errors.New("--nodes needs two scenes: a dump holds only the snapshot")
	}
	report := d.report(before, after)
	if !d.nodes && report.Same() && before.Saved != nil && after.Saved != nil &&
		len(diff.Nodes(before.Saved, after.Saved, d.tolerance)) > 0 {
		printNote(d.cmd, "the snapshots are the same, but the scenes are not; --nodes lists how")
	}
	if d.format.value == "json" {
		writeDiffJSON(d.out, report)
		fmt.Fprintln(d.out)
	} else {
		writeDiffText(d.out, report)
	}
	return report.differs(), nil
}

// folderEntry is a scene that differs between two folders.
type folderEntry struct {
	diff.ScenePair
	status string
	report sceneReport
}

func (d *differ) compareFolders(oldSide, newSide *diffSide) (differs bool, failures error) {
	if len(newSide.flags.changes) > 0 || newSide.flags.entities != "" {
		return false, errors.New("--set and --entities go with one scene, and not with a folder")
	}
	oldProjects, oldErr := oldSide.innerProjects()
	newProjects, newErr := newSide.innerProjects()
	failures = errors.Join(oldErr, newErr)
	var entries []folderEntry
	projects := slices.Concat([]string{""}, oldProjects, newProjects)
	slices.Sort(projects)
	for _, inner := range slices.Compact(projects) {
		found, err := d.compareProjects([2]diff.Folder{oldSide.folder(inner), newSide.folder(inner)},
			newSide.flags.runtime)
		for _, entry := range found {
			entry.Name = inner + entry.Name
			entries = append(entries, entry)
		}
		failures = errors.Join(failures, err)
	}
	if d.format.value == "json" {
		writeFolderJSON(d.out, entries)
	} else {
		writeFolderText(d.out, entries)
	}
	return len(entries) > 0, failures
}

func (d *differ) compareProjects(folders [2]diff.Folder, runtime bool) (entries []folderEntry, failures error) {
	for _, pair := range diff.Folders(folders[0], folders[1]) {
		entry := folderEntry{ScenePair: pair, status: "changed", report: sceneReport{withNodes: d.nodes}}
		var err error
		switch {
		case pair.Before == "":
			entry.status = "added"
		case pair.After == "":
			entry.status = "removed"
		default:
			entry.report, err = d.reportPair(folders, pair, runtime)
			if pair.Moved {
				entry.status = "moved"
			}
		}
		if err != nil { // the other scenes are still compared
			entry.status, failures = "unreadable", errors.Join(failures, err)
		}
		if entry.status != "changed" || entry.report.differs() || d.nodes && pair.Through != nil {
			entries = append(entries, entry)
		}
	}
	return entries, failures
}

func (d *differ) reportPair(folders [2]diff.Folder, pair diff.ScenePair, runtime bool) (sceneReport, error) {
	var results [2]*document.Result
	for i, res := range []string{pair.Before, pair.After} {
		file, err := folders[i].Project.Read(res)
		if err == nil {
			request := document.Request{Project: folders[i].Project, File: file, Runtime: runtime}
			results[i], err = document.NewPipeline().Run(d.cmd.Context(), request)
		}
		if err != nil {
			return sceneReport{}, fmt.Errorf("in %s: %w", [...]string{"OLD", "NEW"}[i], err)
		}
	}
	return d.report(results[0], results[1]), nil
}
