package fbx

import (
	"math"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/model/geom"
)

// object is an entry of Objects. Its class is the record's name, such as Model, and its kind is such as Mesh.
type object struct {
	*record
	name, kind string
	own        properties
	template   properties
	// sources are connected to the object, and the object to its targets.
	sources []connection
	targets []*object
}

type connection struct {
	*object
	property string // of the target
}

// properties has the values of each property, without its name, type and flags.
type properties map[string][]value

func propertiesOf(r *record) properties {
	list, skipped := r.child("Properties70"), 4
	if list == nil {
		list, skipped = r.child("Properties60"), 3
	}
	if len(list.all()) == 0 {
		return nil
	}
	found := make(properties, len(list.children))
	for _, p := range list.children {
		found[p.text(0)] = p.values[min(skipped, len(p.values)):]
	}
	return found
}

func (o *object) is(class string) bool { return o.record.name == class }

func (o *object) property(name string) []value {
	if values, ok := o.own[name]; ok {
		return values
	}
	return o.template[name]
}

func (o *object) number(name string, fallback float64) float64 {
	if values := o.property(name); len(values) > 0 && !math.IsNaN(values[0].number*0) {
		return values[0].number
	}
	return fallback
}

func (o *object) vector(name string, fallback geom.Vec3) geom.Vec3 {
	if v := o.property(name); len(v) >= 3 {
		return geom.Vec3{float32(v[0].number), float32(v[1].number), float32(v[2].number)}
	}
	return fallback
}

// sourcesOf lists what is connected to the object and has a class. An empty kind stands for any.
func (o *object) sourcesOf(class, kind string) (found []*object) {
	for _, c := range o.sources {
		if c.is(class) && (kind == "" || c.kind == kind) {
			found = append(found, c.object)
		}
	}
	return found
}

// splitName reads "Class::Name", which the binary form writes as Name, 0, 1, Class.
func (r *reader) splitName(written string) (class, name string) {
	if !r.ascii {
		name, class, _ = strings.Cut(written, "\x00\x01")
		return class, name
	}
	if class, name, found := strings.Cut(written, "::"); found {
		return class, name
	}
	return "", written
}

// idOf is how connections refer to an object: by a number, or before version 7000 by its name.
func idOf(v value) string {
	if v.kind == text {
		return v.text
	}
	return strconv.FormatInt(v.integer, 10)
}

// readObjects reads Objects and Connections.
func (r *reader) readObjects(root *record) {
	templates := map[string]properties{}
	for _, definition := range root.child("Definitions").all() {
		templates[definition.text(0)] = propertiesOf(definition.child("PropertyTemplate"))
	}
	records, byID := root.child("Objects").all(), map[string]*object{}
	for i := range records {
		o, first := &object{record: &records[i], own: propertiesOf(&records[i])}, 0
		if o.value(0).kind != text {
			first = 1
		}
		_, name := r.splitName(o.text(first))
		o.name, o.kind = strings.ToValidUTF8(name, "\uFFFD"), o.text(first+1)
		if !o.is("NodeAttribute") { // their one template is for whichever kind came first
			o.template = templates[o.record.name]
		}
		if id := idOf(o.value(0)); byID[id] == nil {
			byID[id] = o
		}
		r.objects = append(r.objects, o)
	}
	for _, c := range root.child("Connections").all() {
		source, target := byID[idOf(c.value(1))], byID[idOf(c.value(2))]
		if source != nil && target != nil && (c.text(0) == "OO" || c.text(0) == "OP") {
			target.sources = append(target.sources, connection{source, c.text(3)})
			source.targets = append(source.targets, target)
		}
	}
	settings := root.child("GlobalSettings")
	if settings == nil {
		settings = root.child("Objects").child("GlobalSettings")
	}
	r.readSpace(&object{record: settings, own: propertiesOf(settings)})
}
