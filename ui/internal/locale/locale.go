// Package locale translates the window's texts. A text's id is its English wording.
//
// The catalogues are machine-made. They borrow the terms of Godot's editor in each language, and leave diagnostics
// and the names of classes and properties in English. A test in package ui lists the texts that they lack.
package locale

import (
	"embed"
	"encoding/json"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

//go:embed catalogues
var catalogues embed.FS

// Auto is the setting that follows the system's language.
const Auto = "auto"

// Language is one that the window speaks.
type Language struct {
	// Code is as the CSG_Blockout addon spells it, and Name is in the language itself.
	Code, Name, English string
}

// Languages lists them, English first.
func Languages() []Language {
	return []Language{
		{"en", "English", "English"}, {"zh_CN", "简体中文", "Chinese"}, {"ja", "日本語", "Japanese"}, {"ko", "한국어", "Korean"},
		{"es", "Español", "Spanish"}, {"pt", "Português", "Portuguese"}, {"ru", "Русский", "Russian"},
	}
}

// Fonts names the usual font families for a language on Linux, Windows and macOS.
func (l Language) Fonts() []string {
	switch l.Code {
	case "zh_CN":
		return []string{"Noto Sans CJK SC", "Microsoft YaHei", "PingFang SC"}
	case "ja":
		return []string{"Noto Sans CJK JP", "Yu Gothic UI", "Meiryo", "Hiragino Sans"}
	case "ko":
		return []string{"Noto Sans CJK KR", "Malgun Gothic", "Apple SD Gothic Neo"}
	}
	return nil
}

func tag(code string) language.Tag {
	code, _, _ = strings.Cut(code, ".") // as in pt_BR.UTF-8
	return language.Make(strings.ReplaceAll(code, "_", "-"))
}

// Match picks the language for a setting, given the system's locale for Auto.
func Match(setting, system string) Language {
	if setting == Auto || setting == "" {
		setting = system
	}
	wanted, _ := tag(setting).Base()
	for _, l := range Languages() {
		if base, _ := tag(l.Code).Base(); base == wanted {
			return l
		}
	}
	return Languages()[0]
}

// Translator gives the texts of one language.
type Translator struct {
	localizer *i18n.Localizer // nil for English
	done      map[string]string
}

// New loads a language.
func New(l Language) *Translator {
	t := &Translator{done: map[string]string{}}
	bundle := i18n.NewBundle(language.English)
	for id, text := range Catalogue(l) {
		if bundle.AddMessages(tag(l.Code), &i18n.Message{ID: id, Other: text}) == nil && t.localizer == nil {
			t.localizer = i18n.NewLocalizer(bundle, tag(l.Code).String())
		}
	}
	return t
}

// Catalogue is a language's texts by their English. It is empty for English.
func Catalogue(l Language) (texts map[string]string) {
	if data, err := catalogues.ReadFile("catalogues/" + l.Code + ".json"); err == nil {
		_ = json.Unmarshal(data, &texts) // a test holds the built-in files sound
	}
	return texts
}

// Text translates a text, or gives it back if there is no translation.
func (t *Translator) Text(english string) string {
	if t.localizer == nil {
		return english
	}
	if _, ok := t.done[english]; !ok {
		text, err := t.localizer.Localize(&i18n.LocalizeConfig{MessageID: english})
		if err != nil {
			text = english
		}
		t.done[english] = text
	}
	return t.done[english]
}
