package art

import (
	"github.com/gridless/gridless/examples/town/internal/game"
	"github.com/gridless/gridless/geom"
)

const (
	eaves, ridge = 1.15, 2.05
	// Tallest is the height of the tallest thing.
	Tallest = ridge
	shadow  = "#27401f38"
)

var (
	// eye points along the ground toward the viewer, and sun toward the light.
	eye, sun = geom.V(1, 1).Unit(), geom.V(-0.3, 1).Unit()
	roofs    = []tint{{12, 55, 50}, {205, 24, 44}, {28, 58, 52}, {355, 38, 46}}
	plasters = []tint{{42, 55, 84}, {30, 45, 82}, {50, 22, 86}}
)

// HeightOf returns how high up a click still picks a thing.
func HeightOf(t game.Thing) float64 {
	return [...]float64{game.House: (eaves + ridge) / 2, game.Tree: Tallest, game.Fountain: 0.4}[t.Kind]
}

// Thing draws a thing where it stands.
func Thing(t game.Thing) Sprite {
	// A thing's place picks its colours, so that it keeps them.
	variant := max(0, int(t.At.X*1.7)+int(t.At.Y*2.3))
	switch t.Kind {
	case game.Tree:
		return tree(t.At, variant)
	case game.Fountain:
		return fountain(t.At)
	}
	return house(t, roofs[variant%len(roofs)], plasters[variant%len(plasters)])
}

// Footprint marks the ground that a thing takes.
func Footprint(t game.Thing, color string) Sprite {
	outline := pen{}.disc(t.At, 0, game.TrunkRadius+0.25)
	if t.Kind == game.Fountain {
		outline = pen{}.disc(t.At, 0, game.FountainRadius+0.2)
	} else if t.Kind == game.House {
		corners := t.Corners()
		for i, corner := range corners {
			corners[i] = t.At.Lerp(corner, 1.22)
		}
		outline = pen{}.polygon(onScreen(corners[:]...)...)
	}
	return Sprite{outline.fill(color + "55"), outline.stroke(color, 2)}
}

func house(t game.Thing, roof, plaster tint) Sprite {
	c := t.Corners()
	var shade pen
	for step := range 6 {
		away := sun.Scale(-0.15 * float64(step))
		shade = shade.polygon(onScreen(c[0].Add(away), c[1].Add(away), c[2].Add(away), c[3].Add(away))...)
	}
	sprite := Sprite{shade.fill(shadow)}
	for i, a := range c {
		b := c[(i+1)%4]
		if out := a.Sub(b).Perp().Unit(); out.Dot(eye) > 0 {
			sprite = append(sprite, wall(a, b, i%2 == 1, plaster.lit(9*out.Dot(sun)-3))...)
		}
	}
	// The roof overhangs, and its far slope is painted first.
	for i, corner := range c {
		c[i] = t.At.Lerp(corner, 1.13)
	}
	slopes := [2][4]geom.Vec{c, {c[2], c[3], c[0], c[1]}}
	if c[0].Sub(c[3]).Dot(eye) > 0 {
		slopes[0], slopes[1] = slopes[1], slopes[0]
	}
	for _, s := range slopes {
		sprite = append(sprite, slope(s, roof)...)
	}
	return sprite
}

// wall has a gable and a window, or else a door between two windows.
func wall(a, b geom.Vec, gabled bool, color string) Sprite {
	opening := func(p pen, middle, half, low, high float64) pen {
		return p.upright(a.Lerp(b, middle-half), a.Lerp(b, middle+half), low, high)
	}
	var door, windows pen
	face := pen{}.upright(a, b, 0, eaves)
	if gabled {
		face = face.polygon(Raised(a, eaves-0.02), Raised(b, eaves-0.02), Raised(a.Lerp(b, 0.5), ridge))
		windows = opening(opening(nil, 0.5, 0.12, 0.42, 0.85), 0.5, 0.06, 1.2, 1.45)
	} else {
		door, windows = opening(nil, 0.5, 0.09, 0, 0.78), opening(opening(nil, 0.2, 0.07, 0.42, 0.8), 0.8, 0.07, 0.42, 0.8)
	}
	return Sprite{
		face.fill(color), pen{}.upright(a, b, 0, 0.14).fill("#5a4a3a44"),
		door.fill("#70492e"), windows.fill("#4f6f87"), windows.stroke("#fffaf0", 1),
	}
}

// slope rises from the first two of a roof's corners to its ridge.
func slope(c [4]geom.Vec, roof tint) Sprite {
	const low = eaves - 0.1
	left, right := Raised(c[0], low), Raised(c[1], low)
	topLeft, topRight := Raised(c[0].Lerp(c[3], 0.5), ridge), Raised(c[1].Lerp(c[2], 0.5), ridge)
	face, light := pen{}.polygon(left, right, topRight, topLeft), 7*c[0].Sub(c[3]).Unit().Dot(sun)
	var courses pen
	for _, share := range []float64{0.2, 0.4, 0.6, 0.8} {
		courses = courses.line(left.Lerp(topLeft, share), right.Lerp(topRight, share))
	}
	return Sprite{face.fill(roof.lit(light)), courses.stroke(roof.lit(light-5), 1), face.stroke(roof.lit(-13), 1.5)}
}

func tree(at geom.Vec, variant int) Sprite {
	leaf, top := tint{float64(95 + variant%4*13), 36, 39}, Raised(at, 1.35+float64(variant%3)*0.12)
	blob := func(p pen, x, y, r float64) pen { return p.ellipse(top.Add(geom.V(x, y)), r, r*0.92) }
	return Sprite{
		pen{}.disc(at.Sub(sun.Scale(0.3)), 0, 0.62).fill(shadow),
		pen{}.line(Raised(at, 0.05), top).stroke("#76553a", 6),
		blob(blob(blob(nil, -10, 5, 13), 10, 5, 13), 0, -6, 16).fill(leaf.lit(0)),
		blob(blob(nil, -11, 2, 10), -3, -9, 12).fill(leaf.lit(7)),
		blob(nil, -6, -12, 6).fill(leaf.lit(13)),
	}
}

func fountain(at geom.Vec) Sprite {
	const r = game.FountainRadius
	return Sprite{
		pen{}.disc(at, 0, r).disc(at, 0.12, r).fill("#9b9a92"),
		pen{}.disc(at, 0.25, r).fill("#d4d2c8"),
		pen{}.disc(at, 0.25, r-0.17).fill("#78bfdc"),
		pen{}.disc(at, 0.25, 0.42).stroke("#c9ecf7", 1.2),
		pen{}.line(Raised(at, 0.27), Raised(at, 0.8)).stroke("#b5b3a9", 5),
		pen{}.disc(at, 0.85, 0.3).fill("#d4d2c8"),
		pen{}.disc(at, 0.87, 0.2).fill("#9bd6ec"),
		pen{}.line(Raised(at, 0.9), Raised(at, 1.2)).stroke("#e4f6fc", 2.5),
	}
}

// Villager draws one of many people, with its feet at the picture's origin.
func Villager(variant int) Sprite {
	return person(1, tint{float64(170 + variant*47%200), 34, 48}.lit(0), []string{"#f1c9a2", "#c98f62", "#8d5a3b"}[variant%3])
}

// Hero is like Villager, and hard to lose.
func Hero() Sprite {
	crown := pen{}.polygon(geom.V(-5, -30), geom.V(-6, -38), geom.V(-2.5, -34), geom.V(0, -39), geom.V(2.5, -34), geom.V(6, -38), geom.V(5, -30))
	ring := pen{}.ellipse(geom.Vec{}, 12, 6).stroke("#fff", 2)
	return append(append(Sprite{ring}, person(1.45, RouteColor, "#f1c9a2")...), crown.fill("#ffd23f"))
}

func person(size float64, coat, skin string) Sprite {
	up := func(height float64) geom.Vec { return geom.V(0, -height*size) }
	return Sprite{
		pen{}.ellipse(geom.Vec{}, 6.5*size, 3.2*size).fill(shadow),
		pen{}.line(up(4), up(10)).stroke(coat, 9*size),
		pen{}.ellipse(up(17.5), 4*size, 4*size).fill(skin),
	}
}
