package ui

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/assets"
	"github.com/scenescope/scenescope/ui/internal/dialog"
	"github.com/scenescope/scenescope/ui/internal/locale"
	"github.com/scenescope/scenescope/viewport"
)

// englishTexts gives every text that the window looks up, and whether it is a format.
func englishTexts(t *testing.T) map[string]bool {
	texts := map[string]bool{}
	for layer := range viewport.AllLayers.Each() {
		texts[layer.Title()] = false
		for _, swatch := range viewport.Dark.Legend(layer) {
			texts[swatch.Title] = false
		}
	}
	for _, sample := range assets.SampleList() {
		texts[sample.Title], texts[sample.Blurb] = false, false
	}
	err := filepath.WalkDir(".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			gatherTexts(t, name, texts)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return texts
}

// gatherTexts adds the first argument of each call of Tr and Trf in a file.
func gatherTexts(t *testing.T, name string, texts map[string]bool) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, name, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		method, ok := call.Fun.(*ast.SelectorExpr)
		if !ok || method.Sel.Name != "Tr" && method.Sel.Name != "Trf" {
			continue
		}
		literal, ok := call.Args[0].(*ast.BasicLit)
		if !ok {
			t.Errorf("%s: the text must be a literal, or it cannot be found for translation",
				files.Position(call.Pos()))
			continue
		}
		text, _ := strconv.Unquote(literal.Value) // it compiled
		texts[text] = texts[text] || method.Sel.Name == "Trf"
	}
}

// verbs lists a format's verbs, each with the number of the argument that it takes, in the arguments' order.
func verbs(format string) (found []string) {
	argument := 0
	for _, verb := range regexp.MustCompile(`%([-+# 0-9.]*)(?:\[(\d+)\])?(.?)`).FindAllStringSubmatch(format, -1) {
		if verb[3] == "%" {
			continue
		}
		argument++
		if verb[2] != "" {
			argument, _ = strconv.Atoi(verb[2]) // digits only
		}
		found = append(found, fmt.Sprintf("%d:%%%s%s", argument, verb[1], verb[3]))
	}
	slices.Sort(found)
	return found
}

func TestVerbsFollowTheirArguments(t *testing.T) {
	for format, want := range map[string][]string{
		"100%% plain":     nil,
		"%s of %.1f":      {"1:%s", "2:%.1f"},
		"%.1[2]f: %[1]s":  {"1:%s", "2:%.1f"},
		"%[2]s, %s and %": {"2:%s", "3:%s", "4:%"},
	} {
		if got := verbs(format); !slices.Equal(got, want) {
			t.Errorf("%q has %q, want %q", format, got, want)
		}
	}
}

func TestCataloguesAreComplete(t *testing.T) {
	texts := englishTexts(t)
	for _, language := range locale.Languages()[1:] {
		t.Run(language.Code, func(t *testing.T) {
			catalogue, translator := locale.Catalogue(language), locale.New(language)
			var missing, unused string
			for _, english := range slices.Sorted(maps.Keys(texts)) {
				translated := catalogue[english]
				switch {
				case translated == "":
					missing += fmt.Sprintf("\n%q: \"\",", english)
				case texts[english] && !slices.Equal(verbs(english), verbs(translated)):
					t.Errorf("%q has other verbs than %q:\n%s", translated, english,
						cmp.Diff(verbs(english), verbs(translated)))
				case translator.Text(english) != translated:
					t.Errorf("%q is shown as %q, but the catalogue has %q", english, translator.Text(english),
						translated)
				}
			}
			for _, english := range slices.Sorted(maps.Keys(catalogue)) {
				if _, used := texts[english]; !used {
					unused += fmt.Sprintf("\n%q", english)
				}
			}
			if missing != "" {
				t.Errorf("add these to ui/internal/locale/catalogues/%s.json:%s", language.Code, missing)
			}
			if unused != "" {
				t.Errorf("remove these from ui/internal/locale/catalogues/%s.json:%s", language.Code, unused)
			}
		})
	}
}

// speaking makes a window that has the built-in font alone, which covers Latin and Cyrillic.
func speaking(t *testing.T, setting, system string) *Window {
	prefs := settings.Default()
	prefs.Language = setting
	w := New(cancellingHost{}, Options{Settings: prefs, Locale: system, Repeatable: true})
	t.Cleanup(func() { _ = w.Close() }) // the settings are saved nowhere
	drawUntilShown(t, w)
	return w
}

func TestTheSettingOrTheSystemChoosesTheLanguage(t *testing.T) {
	for _, c := range []struct{ setting, system, save string }{
		{locale.Auto, "pt_BR.UTF-8", "Salvar"},
		{locale.Auto, "es-419", "Guardar"},
		{locale.Auto, "de_DE", "Save"},
		{locale.Auto, "C", "Save"},
		{"ru", "es_ES", "Сохранить"},
		{"en", "ja_JP", "Save"},
	} {
		w := speaking(t, c.setting, c.system)
		if got := w.active.Registry.Get("file.save").Title; got != c.save || len(w.toasts) > 0 {
			t.Errorf("%+v gives %q, with the notices %v", c, got, w.toasts)
		}
	}
}

func TestNoLanguageIsShownAsEmptyBoxes(t *testing.T) {
	texts := englishTexts(t)
	for _, language := range locale.Languages() {
		w := speaking(t, language.Code, "")
		for english := range texts {
			if !w.kit.Type.Covers(w.shared.Translator.Text(english)) {
				t.Errorf("%s: no font has all of %q", language.Code, w.shared.Translator.Text(english))
			}
		}
		needsFont := language.Fonts() != nil
		noticed := len(w.toasts) == 1 && strings.Contains(w.toasts[0].text, "No font here can show "+language.English)
		if noticed != needsFont {
			t.Errorf("%s gives the notices %v", language.Code, w.toasts)
		}
		_, names := dialog.NewSettings(w.active.Session, w.kit.Type).LanguageChoices()
		if slices.Contains(names, language.Name) == needsFont {
			t.Errorf("%s is offered wrongly among %q", language.Code, names)
		}
	}
}
