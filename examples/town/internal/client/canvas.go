//go:build js && wasm

package main

import (
	"math"
	"syscall/js"

	"github.com/gridless/gridless/examples/town/internal/art"
	"github.com/gridless/gridless/geom"
)

// A stamp is a sprite whose paths the browser has parsed, to be painted many times.
type stamp struct {
	layers []layer
	bounds geom.Rect
	// bitmap is the sprite as it was last printed, with so many pixels to one of its own.
	bitmap js.Value
	scale  float64
}

type layer struct {
	path, color js.Value
	width       float64
}

func stampOf(sprite art.Sprite) *stamp {
	s := &stamp{bounds: sprite.Bounds()}
	for _, l := range sprite {
		if l.Path != "" {
			s.layers = append(s.layers, layer{window.Get("Path2D").New(l.Path), js.ValueOf(l.Color), l.Width})
		}
	}
	return s
}

// A canvas is painted in the pixels of [art.View], whatever the camera.
type canvas struct {
	element, context js.Value
	// drawImage is bound once, as a call by name would decode that name each time.
	drawImage js.Value
	// scale is the screen's pixels to one of those, and sight is the part of the picture that it shows.
	scale float64
	sight geom.Rect
}

func canvasOf(element js.Value) *canvas {
	context := element.Call("getContext", "2d")
	return &canvas{element: element, context: context, drawImage: context.Get("drawImage").Call("bind", context)}
}

// show wipes the canvas, and has it show a part of the picture.
func (c *canvas) show(sight geom.Rect, scale float64) {
	c.sight, c.scale = sight, scale
	width, height := max(1, math.Round(sight.Size().X*scale)), max(1, math.Round(sight.Size().Y*scale))
	if c.element.Get("width").Float() != width || c.element.Get("height").Float() != height {
		c.element.Set("width", width)
		c.element.Set("height", height)
	}
	c.setOpacity(1)
	c.context.Set("lineCap", "round")
	c.context.Set("lineJoin", "round")
	c.context.Call("setTransform", scale, 0, 0, scale, -sight.Min.X*scale, -sight.Min.Y*scale)
	c.context.Call("clearRect", sight.Min.X, sight.Min.Y, width/scale, height/scale)
}

// paint draws a stamp's paths.
func (c *canvas) paint(s *stamp) {
	for _, l := range s.layers {
		if l.width == 0 {
			c.context.Set("fillStyle", l.color)
			c.context.Call("fill", l.path)
		} else {
			c.context.Set("strokeStyle", l.color)
			c.context.Set("lineWidth", l.width)
			c.context.Call("stroke", l.path)
		}
	}
}

// print draws a stamp from a bitmap, which takes one call, and so serves for thousands.
func (c *canvas) print(s *stamp, shift geom.Vec) {
	corner, size := s.bounds.Min.Add(shift), s.bounds.Size()
	if !c.sight.Intersects(geom.Rect{Min: corner, Max: corner.Add(size)}) {
		return
	}
	if c.scale > s.scale || c.scale < s.scale/1.5 {
		bitmap := canvasOf(document.Call("createElement", "canvas"))
		bitmap.show(s.bounds, c.scale*1.2)
		bitmap.paint(s)
		s.bitmap, s.scale = bitmap.element, bitmap.scale
	}
	pixel := func(length float64) float64 { return math.Round(length*s.scale) / s.scale }
	c.drawImage.Invoke(s.bitmap, corner.X, corner.Y, pixel(size.X), pixel(size.Y))
}

func (c *canvas) setOpacity(opacity float64) { c.context.Set("globalAlpha", opacity) }

// probe is never painted, so its transform stays the identity.
var probe = canvasOf(document.Call("createElement", "canvas")).context

// covers reports whether a stamp paints a point: a roof or a crown as much as the ground under it.
func (s *stamp) covers(p geom.Vec) bool {
	if !s.bounds.Contains(p) {
		return false
	}
	for _, l := range s.layers {
		test := "isPointInPath"
		if l.width > 0 {
			test = "isPointInStroke"
			probe.Set("lineWidth", l.width)
			probe.Set("lineCap", "round")
		}
		if probe.Call(test, l.path, p.X, p.Y).Bool() {
			return true
		}
	}
	return false
}
