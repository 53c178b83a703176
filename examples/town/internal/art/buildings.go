package art

import (
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/examples/town/internal/game"
	"github.com/gridless/gridless/geom"
)

var (
	slate, stone = tint{205, 24, 44}, tint{38, 9, 66}
	roofs        = []tint{{12, 55, 50}, slate, {28, 58, 52}, {355, 38, 46}}
	plasters     = []tint{{42, 55, 86}, {30, 45, 84}, {50, 22, 88}}
)

func house(c [4]geom.Vec, eaves float64, tiles, plaster tint) (sprite Sprite) {
	ridge := eaves + c[1].Dist(c[2])/2
	for i, a := range c {
		b := c[(i+1)%4]
		if outward(a, b).Dot(eye) <= 0 {
			continue
		}
		opening := func(p pen, middle, half, low, high float64) pen {
			return p.upright(a.Lerp(b, middle-half), a.Lerp(b, middle+half), low*eaves, high*eaves)
		}
		// A long wall has a door between two windows, and a short one a gable.
		face, door := pen{}.upright(a, b, 0, eaves), opening(pen{}, 0.5, 0.09, 0, 0.68)
		windows := opening(opening(pen{}, 0.2, 0.07, 0.36, 0.7), 0.8, 0.07, 0.36, 0.7)
		if i%2 == 1 {
			face, door = face.polygon(View.Raised(a, eaves-0.02), View.Raised(b, eaves-0.02), View.Raised(a.Lerp(b, 0.5), ridge)), pen{}
			windows = opening(opening(pen{}, 0.5, 0.12, 0.36, 0.74), 0.5, 0.06, 1.04, 1.26)
		}
		sprite = append(sprite,
			face.fill(plaster.facing(outward(a, b))), pen{}.upright(a, b, 0, 0.14).fill("#5a4a3a44"),
			door.fill("#70492e"), windows.fill("#4f6f87"), windows.stroke("#fffaf0", 1))
	}
	overhang := grown(c[:], c[0].Lerp(c[2], 0.5), 0.19)
	return append(sprite, roof([4]geom.Vec(overhang), eaves-0.1, ridge, tiles)...)
}

// roof has two slopes, of which the far one is painted first.
func roof(c [4]geom.Vec, eaves, ridge float64, tiles tint) (sprite Sprite) {
	slopes := [][4]geom.Vec{c, {c[2], c[3], c[0], c[1]}}
	if c[0].Sub(c[3]).Dot(eye) > 0 {
		slices.Reverse(slopes)
	}
	for _, c := range slopes {
		left, right := View.Raised(c[0], eaves), View.Raised(c[1], eaves)
		topLeft, topRight := View.Raised(c[0].Lerp(c[3], 0.5), ridge), View.Raised(c[1].Lerp(c[2], 0.5), ridge)
		face, light := pen{}.polygon(left, right, topRight, topLeft), 7*c[0].Sub(c[3]).Unit().Dot(sun)
		var courses pen
		for _, share := range []float64{0.2, 0.4, 0.6, 0.8} {
			courses = courses.line(left.Lerp(topLeft, share), right.Lerp(topRight, share))
		}
		sprite = append(sprite, face.fill(tiles.lit(light)), courses.stroke(tiles.lit(light-5), 1), face.stroke(tiles.lit(-13), 1.5))
	}
	return sprite
}

func tent(c [4]geom.Vec) Sprite {
	const ridge = 1.15
	a, b := c[1], c[2]
	if outward(a, b).Dot(eye) < 0 {
		a, b = c[3], c[0]
	}
	middle := a.Lerp(b, 0.5)
	return append(roof(c, 0, ridge, tint{4, 58, 54}),
		pen{}.polygon(View.Raised(a, 0), View.Raised(b, 0), View.Raised(middle, ridge)).fill("#f3e6cf"),
		pen{}.polygon(View.Raised(a.Lerp(b, 0.32), 0), View.Raised(a.Lerp(b, 0.68), 0), View.Raised(middle, 0.8)).fill("#4d3528"))
}

// rampart is a wall in pieces, every other one with a merlon.
func rampart(c [4]geom.Vec) (figures []Figure) {
	pieces := int(c[0].Dist(c[1])/0.45) | 1
	for i := range pieces {
		from, to := float64(i)/float64(pieces), float64(i+1)/float64(pieces)
		ring := []geom.Vec{c[0].Lerp(c[1], from), c[0].Lerp(c[1], to), c[3].Lerp(c[2], to), c[3].Lerp(c[2], from)}
		figures = append(figures, Figure{ring[0].Lerp(ring[2], 0.5), block(ring, 0, 0.95+0.24*float64(i%2), stone)})
	}
	return figures
}

func tower(c [4]geom.Vec, at geom.Vec) Sprite {
	const eaves = 1.7
	peak := eaves + 0.7*c[0].Dist(c[1])
	sprite := block(c[:], 0, eaves, stone)
	for a, b := range sides(c[:]) {
		if outward(a, b).Dot(eye) > 0 {
			sprite = append(sprite, pen{}.pole(a.Lerp(b, 0.5), 1.05, 1.35).stroke("#4a4540", 3))
		}
	}
	for _, near := range []bool{false, true} {
		for a, b := range sides(grown(c[:], at, 0.18)) {
			if out := outward(a, b); out.Dot(eye) > 0 == near {
				sprite = append(sprite, pen{}.polygon(View.Raised(a, eaves), View.Raised(b, eaves), View.Raised(at, peak)).fill(slate.lit(8*out.Dot(sun))))
			}
		}
	}
	return sprite
}

// Gate draws the doors in their keepers' colour, under a beam with their flag.
func Gate(shape collider.Shape, keeper game.Side, open bool) Figure {
	const height = 1.3
	c, at, color := quad(shape), shape.Centroid(), colors[keeper]
	left, right := c[0].Lerp(c[3], 0.5), c[1].Lerp(c[2], 0.5)
	var doors, planks pen
	for _, hinge := range []geom.Vec{left, right} {
		edge := at
		if open {
			edge = hinge.Lerp(at, 0.15)
		}
		doors = doors.upright(hinge, edge, 0, height)
		for i := range 5 {
			planks = planks.pole(hinge.Lerp(edge, float64(i)/4), 0, height)
		}
	}
	top := View.Raised(at, 2.9)
	return Figure{at, slices.Concat(
		Sprite{doors.fill(color.lit(0)), planks.stroke(color.lit(-14), 1)},
		block(c[:], height, height+0.3, stone),
		Sprite{
			pen{}.pole(at, height+0.3, 2.9).stroke(bark, 2),
			pen{}.polygon(top, top.Add(geom.V(22, 8)), top.Add(geom.V(0, 15))).fill(color.lit(0)),
		},
	)}
}
