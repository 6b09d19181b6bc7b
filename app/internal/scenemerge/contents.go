package scenemerge

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/internal/variant"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// contents describes the nodes and resources of one version in terms that do not depend on ids.
type contents struct {
	*scenetree.Tree
	digests    map[scenetree.ResourceKey]string
	featuresOf map[*scenetree.Node][]string
	previousOf map[*scenetree.Node]*scenetree.Node
}

func newContents(tree *scenetree.Tree) *contents {
	return &contents{
		Tree: tree, digests: map[scenetree.ResourceKey]string{}, featuresOf: map[*scenetree.Node][]string{},
		previousOf: map[*scenetree.Node]*scenetree.Node{},
	}
}

// digest is the same for two resources with the same content.
func (c *contents) digest(key scenetree.ResourceKey) string {
	digest, known := c.digests[key]
	section := c.Resource(key)
	switch {
	case known || section == nil:
		return digest
	case key.Kind == tscn.ExtResource:
		return section.Word("path")
	}
	c.digests[key] = "" // ends a loop of references
	hash := sha256.Sum256([]byte(section.Word("type") + "\n" + strings.Join(c.lines(section), "\n")))
	c.digests[key] = hex.EncodeToString(hash[:12])
	return c.digests[key]
}

// withDigests is a value with the digest of each resource in place of its id.
func (c *contents) withDigests(value tscn.Value) tscn.Value {
	return variant.MapResources(value, func(reference tscn.Value) tscn.Value {
		return tscn.MakeString(c.digest(scenetree.KeyIn(reference)))
	})
}

// lines has a section's properties, sorted, in one spelling.
func (c *contents) lines(section *tscn.Section) (lines []string) {
	for _, field := range section.Properties {
		if variant.Equal(field.Value, defaultOf(section, field.Key)) {
			continue
		}
		value := c.withDigests(field.Value)
		if numbers := value.AppendFloats(nil); len(numbers) > 0 && len(numbers) <= 12 && value.Type() != tscn.Array &&
			value.Type() != tscn.Int {
			value = tscn.MakeNumbers(value.Type(), numbers...)
		}
		lines = append(lines, field.Key+"="+strings.ReplaceAll(value.String(), "\r", ""))
	}
	slices.Sort(lines)
	return lines
}

// features are what two versions of a node are likely to share: values, and the names and values of children.
func (c *contents) features(n *scenetree.Node) []string {
	features, known := c.featuresOf[n]
	if !known {
		features = c.lastingLines(n)
		for _, child := range n.Children() {
			features = append(features, "/"+child.Name())
			if lines := c.lastingLines(child); len(lines) > 0 {
				features = append(features, "/"+child.Name()+"/"+strings.Join(lines, "\n"))
			}
		}
		slices.Sort(features)
		c.featuresOf[n] = features
	}
	return features
}

// lastingLines is a node's lines, without those that hold node paths, which a rename or a move elsewhere changes.
func (c *contents) lastingLines(n *scenetree.Node) []string {
	return slices.DeleteFunc(c.lines(c.SectionOf(n)), func(line string) bool {
		return strings.Contains(line, "NodePath(")
	})
}

// class is a node's class, or the scene that it instances.
func (c *contents) class(n *scenetree.Node) string {
	section := c.SectionOf(n)
	return section.Word("type") + c.withDigests(section.Attribute("instance")).String()
}

// candidateKey groups nodes of one class by one of the other four.
type candidateKey struct {
	class, name, features string
	// values leaves out the children and the transform, so it outlasts a move.
	values string
	parent *scenetree.Node
}

func (c *contents) candidateKeys(n, oldParent *scenetree.Node) []candidateKey {
	class := c.class(n)
	values := slices.DeleteFunc(slices.Clone(c.features(n)), func(feature string) bool {
		return isChildFeature(feature) || isTransform(feature)
	})
	return []candidateKey{
		{class: class, name: n.Name()},
		{class: class, features: "\n" + strings.Join(c.features(n), "\n")},
		{class: class, parent: oldParent},
		{class: class, values: "\n" + strings.Join(values, "\n")},
	}
}

func isTransform(feature string) bool { return strings.HasPrefix(feature, "transform=") }

// previous is the sibling before a node, or its parent if it is the first.
func (c *contents) previous(n *scenetree.Node) *scenetree.Node {
	if c.previousOf[n] == nil {
		last := n.Parent()
		for _, sibling := range n.Parent().Children() {
			c.previousOf[sibling], last = last, sibling
		}
	}
	return c.previousOf[n]
}

func (c *contents) subResourcesIn(value tscn.Value) (sections []*tscn.Section) {
	scenetree.EachResourceIn(value, func(key scenetree.ResourceKey) {
		if section := c.Resource(key); section != nil && key.Kind == tscn.SubResource {
			sections = append(sections, section)
		}
	})
	return sections
}

// defaultOf is what Godot takes where a section has no line for a property. It is absent if that depends on
// another file.
func defaultOf(section *tscn.Section, property string) tscn.Value {
	class, _ := model.ClassNamed(section.Word("type"))
	if class.Name() != section.Word("type") || property == "skeleton" { // older versions had other defaults
		return tscn.Value{}
	}
	known, _ := class.Property(property)
	return known.Default
}

// valueOf is a property's value, or else its default.
func valueOf(section *tscn.Section, property string) tscn.Value {
	if value := section.Property(property); value.Present() {
		return value
	}
	return defaultOf(section, property)
}
