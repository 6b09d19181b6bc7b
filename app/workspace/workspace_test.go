package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/edit"
)

const (
	lamp  = "[gd_scene format=3]\n\n[node name=\"Lamp\" type=\"OmniLight3D\"]\n"
	level = "[gd_scene format=3]\n\n[ext_resource type=\"PackedScene\" path=\"res://props/lights/lamp.tscn\" " +
		"id=\"1\"]\n\n" +
		"[node name=\"Level\" type=\"Node3D\"]\n\n[node name=\"Lamp\" parent=\".\" instance=ExtResource(\"1\")]\n"
)

func put(t *testing.T, w *Workspace, name, text string) {
	t.Helper()
	name = filepath.Join(w.Dir(), name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func newWorkspace(t *testing.T, options Options) *Workspace {
	w := New(t.TempDir(), options)
	t.Cleanup(w.Close)
	put(t, w, "level.tscn", level)
	put(t, w, "props/lights/lamp.tscn", lamp)
	return w
}

func open(t *testing.T, w *Workspace, res string) *document.Document {
	origin, err := document.Locate(res, w.Dir())
	if err != nil {
		t.Fatal(err)
	}
	return w.Open(origin, document.Options{})
}

func awaitRange(t *testing.T, d *document.Document, want float32) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if state, _ := d.Take(); !state.Busy {
			if n, ok := state.Result.Scene.Find("Level/Lamp"); ok && n.Properties().Float("omni_range") == want {
				return
			}
		}
	}
	t.Fatal("the lamp's range never became", want)
}

func TestSavingASceneUpdatesThoseThatInstanceIt(t *testing.T) {
	w := newWorkspace(t, Options{})
	outer, inner := open(t, w, "res://level.tscn"), open(t, w, "res://props/lights/lamp.tscn")
	awaitRange(t, outer, 5)
	change, _ := edit.ParseAssignment("Lamp:omni_range=9")
	inner.Edit("Set", 0, change)
	inner.Save()
	awaitRange(t, outer, 9)
	inner.Close()
	<-inner.Closed()
	if !slices.Equal(w.Documents(), []*document.Document{outer}) {
		t.Error("a closed document is still listed")
	}
}

// The system says nothing when a folder above the watched one is exchanged, as a switch of branches may do.
func TestASwappedGrandparentFolderIsNoticed(t *testing.T) {
	w := newWorkspace(t, Options{Watch: true})
	put(t, w, "next/lights/lamp.tscn", lamp+"omni_range = 7.0\n")
	d := open(t, w, "res://level.tscn")
	awaitRange(t, d, 5)
	in := func(name string) string { return filepath.Join(w.Dir(), name) }
	if err := errors.Join(os.Rename(in("props"), in("old")), os.Rename(in("next"), in("props"))); err != nil {
		t.Skip("this system does not let a watched folder be renamed:", err)
	}
	awaitRange(t, d, 7)
	put(t, w, "props/lights/lamp.tscn", lamp+"omni_range = 8.0\n")
	awaitRange(t, d, 8)
}

func TestScenesAndTheirUsersFollowTheDisk(t *testing.T) {
	w := newWorkspace(t, Options{})
	if users := w.UsersOf("res://props/lights/lamp.tscn"); !slices.Equal(users, []string{"res://level.tscn"}) {
		t.Error(users)
	}
	before := w.Project()
	w.Refresh()
	if w.Project() != before {
		t.Error("nothing changed, and the project was read again")
	}
	put(t, w, "other.tscn", level)
	put(t, w, "level.tscn", lamp)
	w.Refresh()
	if users := w.UsersOf("res://props/lights/lamp.tscn"); len(w.Scenes()) != 3 ||
		!slices.Equal(users, []string{"res://other.tscn"}) {
		t.Error(w.Scenes(), users)
	}
}

func TestCheckCoversEverySceneAndReportsAFaultOnce(t *testing.T) {
	w := newWorkspace(t, Options{})
	put(t, w, "props/lights/lamp.tscn", lamp+"\n[node name=\"Body\" type=\"StaticBody3D\" parent=\".\"]\n")
	w.Refresh()
	found, err := w.Check(t.Context())
	if err != nil || len(found) != 1 || found[0].File != "res://props/lights/lamp.tscn" || found[0].Line != 5 {
		t.Errorf("the findings are %v, %v", found, err)
	}
}
