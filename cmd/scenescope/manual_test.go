package main

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

const checkout = "../../"

// page is what the tests need of a page of the manual.
type page struct {
	blocks  []codeBlock
	links   []string // and pictures
	anchors []string
}

type codeBlock struct {
	// info is all that follows the opening fence, and language its first word.
	info, language, text string
}

// pageNames lists the manual, from the root of the checkout.
func pageNames(t *testing.T) (names []string) {
	for _, pattern := range []string{"*.md", "docs/*.md"} {
		found, _ := filepath.Glob(checkout + pattern) // the pattern is valid
		for _, name := range found {
			names = append(names, strings.TrimPrefix(filepath.ToSlash(name), checkout))
		}
	}
	if len(names) == 0 {
		t.Fatal("there is no manual")
	}
	return names
}

func readSource(t *testing.T, name string) string {
	source, err := os.ReadFile(checkout + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(source), "\r\n", "\n")
}

func readPage(t *testing.T, name string) (p page) {
	source, notInAnchor := []byte(readSource(t, name)), regexp.MustCompile(`[^\pL\pN _-]`)
	tree := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(tree, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // it returns no error
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		case *ast.Heading:
			title := notInAnchor.ReplaceAllString(strings.ToLower(string(node.Lines().Value(source))), "")
			p.anchors = append(p.anchors, strings.ReplaceAll(title, " ", "-"))
		case *ast.CodeBlock:
			p.blocks = append(p.blocks, codeBlock{text: string(node.Lines().Value(source))})
		case *ast.FencedCodeBlock:
			block := codeBlock{language: string(node.Language(source)), text: string(node.Lines().Value(source))}
			if node.Info != nil {
				block.info = string(node.Info.Value(source))
			}
			p.blocks = append(p.blocks, block)
		}
		return ast.WalkContinue, nil
	})
	return p
}

func TestLinksAndPicturesExist(t *testing.T) {
	for _, name := range pageNames(t) {
		for _, link := range readPage(t, name).links {
			if strings.Contains(link, "://") {
				continue
			}
			file, anchor, _ := strings.Cut(link, "#")
			target := name
			if file != "" {
				target = path.Join(path.Dir(name), file)
			}
			if _, err := os.Stat(checkout + target); err != nil {
				t.Errorf("%s links to %s, which does not exist", name, link)
			} else if anchor != "" && !slices.Contains(readPage(t, target).anchors, anchor) {
				t.Errorf("%s links to %s, but there is no such heading", name, link)
			}
		}
	}
}

// wholeCommand is the root with what cobra adds to it only when it runs.
func wholeCommand() *cobra.Command {
	root := rootCommand()
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	root.InitDefaultVersionFlag()
	for _, cmd := range allCommands(root) {
		cmd.InitDefaultHelpFlag()
	}
	return root
}

func allCommands(root *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{root}
	for _, cmd := range root.Commands() {
		all = append(all, allCommands(cmd)...)
	}
	return all
}

func TestEveryCommandAndFlagIsDocumentedAndNoOther(t *testing.T) {
	sections := map[string]string{}
	for section := range strings.SplitSeq(readSource(t, "docs/commands.md"), "\n## ") {
		title, body, _ := strings.Cut(section, "\n")
		sections[title] = body
	}
	root, flagRow := wholeCommand(), regexp.MustCompile("(?m)^\\| (?:`-\\w`, )?`--([\\w-]+)")
	for _, cmd := range allCommands(root) {
		title := "The window"
		if cmd != root {
			title = strings.Fields(cmd.CommandPath())[1]
		}
		own := sections[title]
		if own == "" {
			t.Errorf("docs/commands.md has no section for %s", cmd.CommandPath())
		}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			mention := "`--" + flag.Name + "[ `]"
			if flag.Shorthand != "" {
				mention = "`-" + flag.Shorthand + "`, " + mention
			}
			if !flag.Hidden &&
				!regexp.MustCompile(mention).MatchString(own+sections["Loading a scene"]+sections["help"]) {
				t.Errorf("docs/commands.md lacks --%s of %s", flag.Name, cmd.CommandPath())
			}
			if words, isChoice := flag.Value.(*choice); isChoice {
				for _, word := range words.allowed {
					if !strings.Contains(own, "`"+word+"`") {
						t.Errorf("docs/commands.md lacks --%s %s of %s", flag.Name, word, cmd.CommandPath())
					}
				}
			}
		})
		for _, row := range flagRow.FindAllStringSubmatch(own, -1) {
			if cmd.Flags().Lookup(row[1]) == nil && title != "help" {
				t.Errorf("docs/commands.md lists --%s, which %s does not take", row[1], cmd.CommandPath())
			}
		}
	}
}

func TestEveryCommandHasHelpWithValidExamples(t *testing.T) {
	root := rootCommand()
	for _, cmd := range append(root.Commands(), root) {
		name := strings.TrimPrefix(cmd.CommandPath(), "scenescope")
		expect(t, "", name+" --help", exitDone, "Usage: scenescope"+name, "Examples: scenescope"+name)
		shell := newExampleShell(t)
		for _, e := range (codeBlock{info: flagsOnly, text: cmd.Example}).examples() {
			shell.try(t, e)
		}
	}
}

func TestVersion(t *testing.T) {
	defer func(built string) { version = built }(version)
	version = "1.2.3"
	expect(t, "", "--version", exitDone, "scenescope version 1.2.3")
}

func TestCompletion(t *testing.T) {
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		expect(t, "", "completion "+shell, exitDone, shell+" completion", "scenescope", "__complete")
	}
	// This is how the scripts ask for words.
	expect(t, "", "__complete sn", exitDone, "snapshot", "!probe")
	expect(t, "", "__complete check --st", exitDone, "--strict")
	expect(t, "", "__complete snapshot --format=", exitDone, "text json csv")
	expect(t, "", "__complete snapshot lev", exitDone, "tscn", "FilterFileExt")
}
