package main

// Every command in a code block of the manual is run. A page's commands run in order, in a folder that has a
// copy of assets/samples. After a line that starts with "$ ", the block shows that command's output, in which
// "..." stands for any lines or for the rest of one. A block that opens with "```sh flags-only" is for
// commands whose files are not in the checkout: they are checked for valid flags, and not run.

import (
	"context"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/scenescope/scenescope/assets"
)

const flagsOnly = "flags-only"

type example struct {
	command, shown string
	flagsOnly      bool
}

func (b codeBlock) examples() (found []example) {
	if !slices.Contains([]string{"", "sh", "bash", "shell", "console", "yaml"}, b.language) {
		return nil
	}
	ours := regexp.MustCompile(`(^|\| |&& |^time )(\w+=\S* )*(\S*/)?scenescope( |$)|^echo \$\?$`)
	prompted := false
	for line := range strings.Lines(strings.ReplaceAll(b.text, "\\\n", "")) {
		command, prompt := strings.CutPrefix(strings.TrimPrefix(strings.TrimSpace(line), "- run: "), "$ ")
		if prompted && !prompt {
			found[len(found)-1].shown += line
			continue
		}
		prompted = prompt
		found = append(found, example{command: command, flagsOnly: strings.Contains(b.info, flagsOnly)})
	}
	return slices.DeleteFunc(found, func(e example) bool { return !ours.MatchString(e.command) })
}

// fits reports whether some output is what the example shows.
func (e example) fits(output string) bool {
	var pattern string
	for line := range strings.SplitSeq(strings.TrimRight(e.shown, "\n"), "\n") {
		if strings.TrimSpace(line) == "..." {
			pattern += `(.*\n)*`
		} else {
			pattern += strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, `.*`) + `\n`
		}
	}
	return regexp.MustCompile(`\A` + pattern + `\z`).MatchString(filepath.ToSlash(output))
}

// screen gathers what the commands of a pipeline write.
type screen struct {
	mu   sync.Mutex
	text []byte
}

func (s *screen) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.text = append(s.text, data...)
	return len(data), nil
}

// exampleShell is a shell in which scenescope is this package, and which writes only to its own folder.
type exampleShell struct {
	runner       *interp.Runner
	dir          string
	stdout, both screen
	flagsOnly    bool
	failures     screen
}

func newExampleShell(t *testing.T) *exampleShell {
	s := &exampleShell{dir: t.TempDir()}
	t.Chdir(s.dir)
	copyErr := os.CopyFS("assets/samples", assets.Samples())
	runner, err := interp.New(interp.StdIO(nil, io.MultiWriter(&s.stdout, &s.both), &s.both),
		interp.ExecHandlers(s.programs),
		interp.OpenHandler(
			func(ctx context.Context, name string, flag int, mode os.FileMode) (io.ReadWriteCloser, error) {
				return interp.DefaultOpenHandler()(ctx, s.confined(name), flag, mode)
			}))
	if err := errors.Join(copyErr, err); err != nil {
		t.Fatal(err)
	}
	s.runner = runner
	return s
}

func (s *exampleShell) confined(name string) string {
	if name != "/dev/null" && (path.IsAbs(name) || filepath.IsAbs(name)) {
		return filepath.Join(s.dir, filepath.Base(name))
	}
	return name
}

// programs runs scenescope and a few filters, and passes over every other program.
func (s *exampleShell) programs(system interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	return func(ctx context.Context, args []string) error {
		switch {
		case path.Base(args[0]) == "scenescope":
			return s.scenescope(ctx, args[1:])
		case !s.flagsOnly && slices.Contains([]string{"cat", "head", "tail", "grep", "wc", "cmp", "diff"}, args[0]):
			return system(ctx, args)
		}
		return nil
	}
}

func (s *exampleShell) scenescope(ctx context.Context, args []string) error {
	cmd, rest, err := wholeCommand().Find(args)
	if err == nil {
		err = cmd.ParseFlags(rest)
	}
	asksForHelp := cmd.Flags().Changed("help") || cmd.Flags().Changed("version")
	if err == nil && !asksForHelp {
		err = cmd.ValidateArgs(cmd.Flags().Args())
	}
	if err != nil {
		_, _ = io.WriteString(&s.failures, err.Error()) // a screen takes everything
		return interp.ExitStatus(exitUnusable)
	}
	if neverEnds := !cmd.HasParent() || cmd.Flags().Changed("follow"); s.flagsOnly || neverEnds && !asksForHelp {
		return nil
	}
	streams := interp.HandlerCtx(ctx)
	var stdin io.Reader = strings.NewReader("")
	if streams.Stdin != nil {
		stdin = streams.Stdin
	}
	for i := range args {
		args[i] = s.confined(args[i])
	}
	if code := run(ctx, args, stdin, quietPipe{streams.Stdout}, streams.Stderr); code != exitDone {
		if code == exitUnusable {
			_, _ = io.WriteString(&s.failures, "it exits with 2") // a screen takes everything
		}
		return interp.ExitStatus(code)
	}
	return nil
}

// quietPipe does not mind a reader, such as head, that leaves early.
type quietPipe struct{ io.Writer }

func (p quietPipe) Write(data []byte) (int, error) {
	_, _ = p.Writer.Write(data)
	return len(data), nil
}

// fault runs an example, and says what is wrong with it, if anything. It may fail only if it shows the error.
func (s *exampleShell) fault(ctx context.Context, e example) string {
	program, err := syntax.NewParser().Parse(strings.NewReader(e.command), "")
	if err != nil {
		return err.Error()
	}
	s.stdout.text, s.both.text, s.failures.text, s.flagsOnly = nil, nil, nil, e.flagsOnly
	for _, statement := range program.Stmts {
		if err := s.runner.Run(ctx, statement); err != nil && !errors.As(err, new(interp.ExitStatus)) {
			return err.Error()
		}
	}
	stdout, both := string(s.stdout.text), string(s.both.text)
	showsError := strings.Contains(e.shown, "scenescope: ") || strings.Contains(e.shown, ": error: ")
	switch {
	case len(s.failures.text) > 0 && (!showsError || e.flagsOnly):
		return string(s.failures.text) + "\n" + both
	case e.shown != "" && !e.flagsOnly && !e.fits(stdout) && !e.fits(both):
		return "the page shows\n" + e.shown + "but it prints\n" + both[:min(len(both), 4000)]
	}
	return ""
}

func (s *exampleShell) try(t *testing.T, e example) {
	t.Helper()
	if fault := s.fault(t.Context(), e); fault != "" {
		t.Errorf("%s\n%s", e.command, fault)
	}
}

func TestTheManualsCommandsRun(t *testing.T) {
	for _, name := range pageNames(t) {
		var examples []example
		for _, block := range readPage(t, name).blocks {
			examples = append(examples, block.examples()...)
		}
		if name == "docs/commands.md" && len(examples) < len(rootCommand().Commands()) {
			t.Errorf("only %d commands were found in %s", len(examples), name)
		}
		t.Run(name, func(t *testing.T) {
			shell := newExampleShell(t)
			for _, e := range examples {
				shell.try(t, e)
			}
		})
	}
}

func TestAWrongExampleIsCaught(t *testing.T) {
	const probe = "$ scenescope probe assets/samples/observatory.tscn --at=0,9,0"
	shell := newExampleShell(t)
	for text, wrong := range map[string]bool{
		probe + "\nat (0, 9, 0)  accel ...\n...\n":         false,
		probe + "\nat (0, 9, 0)  accel (1, ...\n":          true,
		probe + " --at=1,9,0\nat (0, 9, 0)  accel ...\n":   true,
		"bin/scenescope snapshot \\\n  none.tscn\n":        true,
		"$ scenescope snapshot none.tscn | sort\n...\n":    true,
		"scenescope level.tscn --runtime # the window\n":   false,
		"scenescope level.tscn --running\n":                true,
		"scenescope entities run.jsonl --follow\n":         false,
		"- run: scenescope check assets/samples --stric\n": true,
	} {
		examples := codeBlock{text: text}.examples()
		if len(examples) != 1 {
			t.Fatalf("%q gives %+v", text, examples)
		}
		if fault := shell.fault(t.Context(), examples[0]); (fault != "") != wrong {
			t.Errorf("%q gives the fault %q", text, fault)
		}
	}
}
