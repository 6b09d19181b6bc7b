package texture

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/scenescope/scenescope/internal/material"
	"github.com/scenescope/scenescope/model"
)

// blanks makes textures of 64x64 texels, each with a key of its own, that count how often they are decoded.
func blanks(t *testing.T, count int, decoded *atomic.Int32) (list []*material.Texture) {
	var resources, nodes strings.Builder
	for i := range count {
		fmt.Fprintf(&resources, "[sub_resource type=\"GradientTexture2D\" id=\"%d\"]\nwidth = %d\n", i, i+1)
		fmt.Fprintf(&nodes, "[node name=\"S%d\" type=\"Sprite3D\" parent=\".\"]\ntexture = SubResource(\"%[1]d\")\n", i)
	}
	text := "[gd_scene format=3]\n" + resources.String() + "[node name=\"Root\" type=\"Node3D\"]\n" + nodes.String()
	scene, err := model.NewProject(fstest.MapFS{"a.tscn": {Data: []byte(text)}}).Load(t.Context(), "res://a.tscn")
	if err != nil {
		t.Fatal(err)
	}
	for sprite := range scene.Root().Children() {
		texture := material.ReadTexture(sprite.Properties().Resource("texture"))
		texture.Decode = func() (*image.NRGBA, error) {
			decoded.Add(1)
			return image.NewNRGBA(image.Rect(0, 0, 64, 64)), nil
		}
		list = append(list, texture)
	}
	return list
}

func TestTheCacheDropsTheLargestLevelsToStayWithinItsBudget(t *testing.T) {
	var decoded atomic.Int32
	var cache Cache
	const budget = 50_000 // eight images of 32x32 take 43,680 bytes with their mipmaps
	list := blanks(t, 9, &decoded)
	damaged := errors.New("damaged")
	list[8].Decode = func() (*image.NRGBA, error) { return nil, damaged }
	for range 2 {
		cache.Want(list, budget, nil)
		cache.Wait()
	}
	for _, texture := range list[:8] {
		if got, err := cache.Get(texture); err != nil || got.Levels[0].Width != 32 {
			t.Fatalf("got %v, %v", got, err)
		}
	}
	if _, err := cache.Get(list[8]); !errors.Is(err, damaged) || decoded.Load() != 8 || cache.bytes > budget {
		t.Errorf("the damaged one gave %v; %d were decoded, into %d bytes", err, decoded.Load(), cache.bytes)
	}
}
