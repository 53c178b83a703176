//go:build js && wasm

package main

import (
	"math"
	"syscall/js"

	"github.com/gridless/gridless/geom"
)

// slop is how many pixels of the page a press may slip, and still be a click.
const slop = 8

// A stroke is one press of the tool, in the picture's pixels. Before the press
// it follows the mouse.
type stroke struct {
	from, to      geom.Vec
	shows, isDrag bool
}

// A hand is what the mouse or the fingers are doing.
type hand struct {
	stroke
	// pointers holds where each that is down was last, on the page.
	pointers map[int]geom.Vec
	// pressed is where the last of them went down.
	pressed geom.Vec
	// pans is set if they move the camera, and not the tool.
	pans bool
	// shifted is set if the shift key was down at the last press.
	shifted bool
}

const leftButton, rightButton = 0, 2

func onPage(event js.Value) geom.Vec {
	return geom.V(event.Get("offsetX").Float(), event.Get("offsetY").Float())
}

// listenToHand has one finger or the left button use the tool, and two fingers
// or another button move the camera.
func (c *client) listenToHand() {
	town, h := c.scene.front.element, &c.hand
	h.pointers = map[int]geom.Vec{}
	on(town, "pointerdown", func(e js.Value) {
		town.Call("setPointerCapture", e.Get("pointerId"))
		h.pointers[e.Get("pointerId").Int()] = onPage(e)
		h.pans = len(h.pointers) > 1 || e.Get("button").Int() != leftButton
		at := c.camera.toPicture(onPage(e))
		h.stroke = stroke{from: at, to: at, shows: !h.pans, isDrag: len(h.pointers) > 1}
		h.pressed, h.shifted = onPage(e), e.Get("shiftKey").Bool()
	})
	on(town, "pointermove", c.movePointer)
	on(town, "pointerup", func(e js.Value) {
		if _, down := h.pointers[e.Get("pointerId").Int()]; down && !h.pans {
			c.act(c.tool().use(c, h.stroke))
		} else if down && !h.isDrag && e.Get("button").Int() == rightButton {
			c.act(c.order(h.to))
		}
		c.liftPointer(e)
	})
	on(town, "pointercancel", c.liftPointer)
	on(town, "pointerleave", func(js.Value) { h.shows = false })
	on(town, "contextmenu", func(e js.Value) { e.Call("preventDefault") })
	on(town, "wheel", func(e js.Value) {
		e.Call("preventDefault")
		c.camera.move(onPage(e), onPage(e), math.Exp(-e.Get("deltaY").Float()/500))
	})
}

func (c *client) movePointer(e js.Value) {
	h, id, now := &c.hand, e.Get("pointerId").Int(), onPage(e)
	before, down := h.pointers[id]
	if !down {
		at := c.camera.toPicture(now)
		h.stroke = stroke{from: at, to: at, shows: true}
		return
	}
	h.pointers[id] = now
	h.isDrag = h.isDrag || now.Dist(h.pressed) > slop
	if !h.pans {
		h.to = c.camera.toPicture(now)
		return
	}
	for otherID, other := range h.pointers {
		if otherID != id {
			c.camera.move(before.Lerp(other, 0.5), now.Lerp(other, 0.5), max(now.Dist(other), 1)/max(before.Dist(other), 1))
			return
		}
	}
	c.camera.move(before, now, 1)
}

func (c *client) liftPointer(e js.Value) {
	h := &c.hand
	if delete(h.pointers, e.Get("pointerId").Int()); len(h.pointers) == 0 {
		h.stroke = stroke{}
	}
}

// arrows say which way each key slides the picture.
var arrows = map[string]geom.Vec{"ArrowLeft": {X: 80}, "ArrowRight": {X: -80}, "ArrowUp": {Y: 80}, "ArrowDown": {Y: -80}}

func (c *client) listenToKeys() {
	on(document, "keydown", func(e js.Value) {
		key := e.Get("key").String()
		switch inControl := !e.Get("target").Equal(document.Get("body")); {
		case e.Get("ctrlKey").Bool() || e.Get("metaKey").Bool():
		case key == "r" || key == "R":
			c.turnHouse()
		case key == "Escape":
			c.Selected = nil
			c.act(nil)
		case !inControl: // There, arrows choose.
			c.camera.move(geom.Vec{}, arrows[key], 1)
		}
	})
}
