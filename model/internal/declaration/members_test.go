package declaration

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func describe(members Members) string {
	var lines []string
	for _, e := range members.Exports {
		words := []string{e.Name, e.Type, e.Element, e.Default, e.Group, e.Hint, e.HintText}
		lines = append(lines, strings.TrimRight(strings.Join(words, "|"), "|"))
	}
	return strings.Join(append(lines, fmt.Sprint(members.Signals, members.NodePaths)), "\n")
}

func TestGDScriptMembers(t *testing.T) {
	members := GDScriptMembers(`@tool
extends Node3D
signal opened(by)
enum Mode {SLIDE, SWING = 4}
const SPEED = 2.5
@export var speed := SPEED # @export var not_this = 1
@export_group("Look", "look_")
@export_range(0, 10, 0.5, "or_greater")
var look_size: float = 1_0:
	set(value):
		look_size = value
@export var mode: Mode = Mode.SWING
@export var other := Mode.SLIDE
@export var target: Node3D
@export var lamps: Array[OmniLight3D] = []
@export var tint = Color(1, .5, 0)
@export var label := "a # b"
@export var angle: float = PI / 2
@export_flags_3d_physics var mask
@onready var hinge = $Frame/Hinge
var plain = 5 % count

func open():
	%Lamp.show()
	get_node("../Alarm").ring()
	hinge.get_node("Pin")
`)
	want := `speed|float||2.5
look_size|float||10|Look|range|0,10,0.5,or_greater
mode|int||4|Look|enum|SLIDE:0,SWING:4
other|int||0|Look|enum|SLIDE:0,SWING:4
target|Node3D|||Look
lamps|Array|OmniLight3D|[]|Look
tint|Color||Color(1, 0.5, 0, 1)|Look
label|String||"a # b"|Look
angle|float|||Look
mask|int||0|Look|layers
[opened] [Frame/Hinge %Lamp ../Alarm]`
	if got := describe(members); got != want || !slices.Equal(members.Methods, []string{"open"}) {
		t.Errorf("got %v and\n%s\nwant\n%s", members.Methods, got, want)
	}
}

func TestCSharpMembers(t *testing.T) {
	members := CSharpMembers(`using Godot;
public partial class Door : Node3D {
	public enum Mode { Slide, Swing }
	[Signal] public delegate void OpenedEventHandler();
	[Export] public float Speed { get; set; } = 2.5f;
	// [Export] public int NotThis;
	[ExportGroup("Look")]
	[Export(PropertyHint.Range, "0,10,1")] private int _size;
	[Export] public Mode Kind = Mode.Swing;
	[Export] public CsgBox3D Panel { get; set; }
	[Export] public Vector3 Offset = new(0, 1f, 0);
	[Export] public float Angle { get => _angle; set { _angle = value; } }
	[Export] public Godot.Collections.Array<Node3D> Lamps;
	private void Open() { GetNode<Node3D>("Frame/Hinge"); }
}`)
	want := `Speed|float||2.5
_size|int||0|Look|range|0,10,1
Kind|int||1|Look|enum|Slide:0,Swing:1
Panel|CSGBox3D|||Look
Offset|Vector3||Vector3(0, 1, 0)|Look
Angle|float|||Look
Lamps|Array|Node3D|[]|Look
[Opened] [Frame/Hinge]`
	if got := describe(members); got != want || !slices.Contains(members.Methods, "Open") {
		t.Errorf("got %v and\n%s\nwant\n%s", members.Methods, got, want)
	}
}
