package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path"
	"time"

	"github.com/spf13/cobra"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/dump"
	"github.com/scenescope/scenescope/app/feed"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/entity"
)

func entitiesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "entities FEED",
		Short: "Apply an entity feed, and print each result and the inventory",
		Example: `  scenescope entities patrol.jsonl
  scenescope entities run.jsonl --project ~/game --follow
  cat patrol.jsonl | scenescope entities - --format json`,
		Args: arguments("FEED"),
	}
	project := cmd.Flags().String("project", "",
		"the `DIR` that is res:// (default: the nearest folder above the feed with a project.godot)")
	follow := cmd.Flags().Bool("follow", false, "wait for the file to grow, until Ctrl+C")
	timed := cmd.Flags().Bool("stats", false, "also print counts and times, to standard error")
	format := addChoice(cmd, "format", "how to write the result", "text", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		dir, err := document.ProjectDir(*project, args[0])
		if err != nil {
			return err
		}
		reader, _, err := document.Origin{Dir: dir}.OpenFeed(args[0], cmd.InOrStdin())
		if err != nil {
			return err
		}
		load := model.NewProject(os.DirFS(dir)).Load
		if *follow { // a scene that was missing may have been saved since
			load = func(ctx context.Context, path string) (*model.Scene, error) {
				return model.NewProject(os.DirFS(dir)).Load(ctx, path)
			}
		}
		run := feedRun{
			name: args[0], world: entity.NewFacade(load), stderr: cmd.ErrOrStderr(),
			out: bufio.NewWriter(cmd.OutOrStdout()), json: format.value == "json",
		}
		if err := run.report(cmd.Context(), reader, *follow); err != nil {
			return err
		}
		if s := run.world.Stats(); *timed {
			fmt.Fprintf(run.stderr, "live=%d scenes=%d created=%d (%v) replaced=%d (%v) updated=%d removed=%d\n",
				s.Live, s.Visuals,
				s.Created, s.CreateTime.Round(time.Microsecond), s.Replaced, s.ReplaceTime.Round(time.Microsecond),
				s.Updated, s.Removed)
		}
		if run.refused {
			return errFindings
		}
		return nil
	}
	return cmd
}

// population gives the entities that --entities leaves at the end of its feed.
func (f *sceneFlags) population(
	cmd *cobra.Command, origin document.Origin, project *model.Project,
) (entity.Population, error) {
	if f.entities == "" {
		return entity.Population{}, nil
	}
	reader, _, err := origin.OpenFeed(f.entities, cmd.InOrStdin())
	if err != nil {
		return entity.Population{}, err
	}
	run := feedRun{name: f.entities, world: entity.NewFacade(project.Load), stderr: cmd.ErrOrStderr()}
	halfWritten, err := readFeed(cmd.Context(), reader, false, func(c feed.Command) { run.apply(cmd.Context(), &c) })
	run.noteHalfWritten(halfWritten)
	return run.world.Population(), err
}

// feedRun applies a feed. Results are written as they come, so memory does not grow with its length.
type feedRun struct {
	name    string
	world   *entity.Facade
	stderr  io.Writer
	out     *bufio.Writer
	json    bool
	results int
	refused bool
}

// readFeed reads to the end, and gives the number of a last line that is only half written, or 0.
func readFeed(ctx context.Context, reader *feed.Reader, follow bool, emit func(feed.Command)) (int, error) {
	defer reader.Close()
	read := reader.Drain
	if follow {
		read = reader.Follow
	}
	if err := read(ctx, emit); err != nil {
		return 0, err
	}
	return reader.Finish(), nil
}

func (r *feedRun) noteHalfWritten(line int) {
	if line > 0 {
		note := diag.Diagnostic{
			Location: diag.Location{File: r.name, Line: line, Column: 1}, Code: "feed-cut-short",
			Message: "the last line is only half written, and was left out",
		}
		fmt.Fprintln(r.stderr, note.Error())
	}
}

func (r *feedRun) apply(ctx context.Context, c *feed.Command) entity.Code {
	refusal := c.Apply(ctx, r.world)
	if refusal == nil {
		return ""
	}
	r.refused = true
	fault := feed.Refused{Line: c.Line, ID: c.ID, Refusal: *refusal}.Diagnostic(r.name)
	fmt.Fprintln(r.stderr, fault.Error())
	return refusal.Code
}

// report reads on a goroutine of its own, so that Ctrl+C still ends with the inventory while a read waits.
func (r *feedRun) report(ctx context.Context, reader *feed.Reader, follow bool) error {
	reading, stop := context.WithCancel(ctx)
	defer stop()
	if follow {
		reading, stop = signal.NotifyContext(reading, os.Interrupt)
		defer stop()
	}
	commands := make(chan feed.Command, 1024)
	var halfWritten int
	var readErr error
	go func() {
		defer close(commands)
		halfWritten, readErr = readFeed(reading, reader, follow, func(c feed.Command) {
			select {
			case commands <- c:
			case <-reading.Done():
			}
		})
	}()
	if r.json {
		fmt.Fprintf(r.out, `{"format":"scenescope.entities","contract_version":%d,"results":[`, entity.ContractVersion)
	}
	for {
		select {
		case <-reading.Done():
			return r.writeInventory()
		case c, more := <-commands:
			if !more {
				if readErr != nil && reading.Err() == nil {
					return readErr
				}
				r.noteHalfWritten(halfWritten)
				return r.writeInventory()
			}
			r.writeResult(&c, r.apply(ctx, &c))
			if follow && len(commands) == 0 {
				if err := r.out.Flush(); err != nil {
					return err
				}
			}
		}
	}
}

func (r *feedRun) writeResult(c *feed.Command, code entity.Code) {
	switch {
	case c.Op == feed.Restart:
		fmt.Fprintln(r.stderr, "scenescope: note: the feed has been begun anew, so its entities are gone")
		return
	case r.json && r.results > 0:
		fmt.Fprint(r.out, ",")
		fallthrough
	case r.json:
		fmt.Fprintf(r.out, "\n"+`{"line":%d,"ok":%t,"code":"%s"}`, c.Line, code == "", code)
	case code != "":
		fmt.Fprintf(r.out, "line %d: refused: %s\n", c.Line, code)
	case c.Op == feed.Set:
		a := &c.Assignment
		fmt.Fprintf(r.out, "line %d: set %s\n", c.Line,
			diag.Printable(path.Join(a.Entity, a.Node)+":"+a.Property))
	case c.Op == feed.Remove:
		fmt.Fprintf(r.out, "line %d: removed %s\n", c.Line, diag.Printable(c.ID))
	default:
		fmt.Fprintf(r.out, "line %d: presented %s\n", c.Line, diag.Printable(c.ID))
	}
	r.results++
}

func (r *feedRun) writeInventory() error {
	entities := r.world.Inventory().Entities
	if !r.json {
		fmt.Fprintf(r.out, "Entities: %d\n", len(entities))
		for _, s := range entities {
			p, remark := s.Position(), ""
			if !s.Visible() {
				remark = "  hidden"
			}
			fmt.Fprintf(r.out, "  %s  %s  at (%g, %g, %g)  yaw %g  scale %g%s\n", diag.Printable(s.ID()),
				diag.Printable(s.VisualPath()), p[0], p[1], p[2], s.Yaw(), s.Scale(), remark)
		}
		return r.out.Flush()
	}
	fmt.Fprintf(r.out, `],"entity_count":%d,"entities":`, len(entities))
	dump.WriteList(r.out, len(entities), func(to []byte, i int) []byte {
		to = dump.AppendString(append(to, `{"id":`...), entities[i].ID())
		to = dump.AppendString(append(to, `,"visual_path":`...), entities[i].VisualPath())
		return fmt.Appendf(to, `,"visible":%t}`, entities[i].Visible())
	})
	fmt.Fprintln(r.out, "}")
	return r.out.Flush()
}
