//go:build js && wasm

package main

import (
	"math"
	"syscall/js"

	"github.com/gridless/gridless/examples/town/internal/art"
	"github.com/gridless/gridless/geom"
)

// A stamp is a sprite whose paths the browser has parsed, to be painted many times.
type stamp []layer

type layer struct {
	path, color js.Value
	width       float64
}

func stampOf(sprite art.Sprite) (s stamp) {
	for _, l := range sprite {
		if l.Path != "" {
			s = append(s, layer{js.Global().Get("Path2D").New(l.Path), js.ValueOf(l.Color), l.Width})
		}
	}
	return s
}

// A canvas is painted in the picture's pixels, whatever its size on the page.
type canvas struct {
	element, context js.Value
	scale            float64
}

func canvasOf(element js.Value) *canvas {
	return &canvas{element: element, context: element.Call("getContext", "2d")}
}

// fit matches the canvas to the screen's pixels, and reports whether that wiped it.
func (c *canvas) fit() bool {
	width := math.Round(c.element.Get("clientWidth").Float() * js.Global().Get("devicePixelRatio").Float())
	if width/art.Width == c.scale {
		return false
	}
	c.scale = width / art.Width
	c.element.Set("width", width)
	c.element.Set("height", math.Round(art.Height*c.scale))
	c.context.Set("lineCap", "round")
	c.context.Set("lineJoin", "round")
	return true
}

func (c *canvas) clear() {
	c.shift(geom.Vec{})
	c.context.Call("clearRect", 0, 0, art.Width, art.Height)
}

func (c *canvas) shift(by geom.Vec) {
	c.context.Call("setTransform", c.scale, 0, 0, c.scale, by.X*c.scale, by.Y*c.scale)
}

func (c *canvas) paint(s stamp, shift geom.Vec) {
	c.shift(shift)
	for _, l := range s {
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

func (c *canvas) setOpacity(opacity float64) { c.context.Set("globalAlpha", opacity) }

// pointer returns where in the picture a mouse event happened.
func (c *canvas) pointer(event js.Value) geom.Vec {
	return geom.V(event.Get("offsetX").Float(), event.Get("offsetY").Float()).Scale(art.Width / c.element.Get("clientWidth").Float())
}
