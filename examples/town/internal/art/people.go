package art

import (
	"slices"

	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/examples/town/internal/game"
	"github.com/gridless/gridless/geom"
)

var (
	colors = map[game.Side]tint{game.Blue: {216, 72, 48}, game.Red: {4, 72, 48}, game.Guard: {45, 85, 46}}
	// Villagers wear neither side's colour.
	coats = []tint{{32, 45, 45}, {44, 62, 55}, {285, 22, 50}, {165, 30, 38}, {40, 35, 90}, {330, 32, 62}, {25, 25, 32}}
	skins = []string{"#f1c9a2", "#c98f62", "#8d5a3b"}
)

// Unit draws somebody, with the feet at the origin.
func Unit(u game.Unit) Sprite {
	if u.Side == game.Villager {
		return person(1, coats[int(u.Look)%len(coats)].lit(0), skins[int(u.Look)%len(skins)])
	}
	color := colors[u.Side]
	sprite := append(person(1.25, color.lit(0), skins[0]),
		pen{}.line(geom.V(7, -1), geom.V(7, -29)).stroke(bark, 1.5),
		pen{}.polygon(geom.V(5, -28), geom.V(7, -35), geom.V(9, -28)).fill("#eef1f3"),
		pen{}.ellipse(geom.V(-3.5, -9), 4, 5).fill(color.lit(18)),
		pen{}.ellipse(geom.V(-3.5, -9), 4, 5).stroke("#f4f6f8", 1))
	if u.Captain {
		crown := []geom.Vec{{X: -5, Y: -24}, {X: -6, Y: -32}, {X: -2.5, Y: -28}, {Y: -33}, {X: 2.5, Y: -28}, {X: 6, Y: -32}, {X: 5, Y: -24}}
		return append(sprite, pen{}.polygon(crown...).fill("#ffd23f"))
	}
	return append(sprite, pen{}.polygon(geom.V(-5.5, -22), geom.V(-4, -26.5), geom.V(0, -29), geom.V(4, -26.5), geom.V(5.5, -22)).fill("#b9c2ca"))
}

func person(size float64, coat, skin string) Sprite {
	up := func(height float64) geom.Vec { return geom.V(0, -height*size) }
	return Sprite{
		pen{}.ellipse(geom.Vec{}, 6*size, 3*size).fill(shadow),
		pen{}.line(up(4), up(10)).stroke(coat, 8.5*size),
		pen{}.ellipse(up(17.5), 4*size, 4*size).fill(skin),
	}
}

// Ring marks who is selected, at the origin.
func Ring() Sprite { return Sprite{pen{}.ellipse(geom.Vec{}, 10, 5).stroke("#fff", 2)} }

// Boat draws a rowing boat, low enough to pass under a bridge.
func Boat(b crowd.Body, ahead geom.Vec) Sprite {
	on := func(along, across float64) geom.Vec {
		return b.At.Add(ahead.Scale(along)).Add(ahead.Perp().Scale(across))
	}
	hull := []geom.Vec{on(0.9, 0), on(0.45, 0.33), on(-0.2, 0.4), on(-0.8, 0.27), on(-0.8, -0.27), on(-0.2, -0.4), on(0.45, -0.33)}
	sprite := Sprite{pen{}.patch(grown(hull, b.At, 0.14)...).fill("#d9f1fa")}
	if b.Velocity.Len() > 0.5 {
		sprite = append(sprite, pen{}.trace(on(-0.9, 0.3), on(-1.7, 0.55)).trace(on(-0.9, -0.3), on(-1.7, -0.55)).stroke("#d9f1fa", 2))
	}
	seat := View.Raised(on(-0.15, 0), 0.2)
	return slices.Concat(sprite, block(hull, 0, 0.2, tint{22, 48, 36}), Sprite{
		pen{}.polygon(raised(0.2, grown(hull, b.At, -0.1)...)...).fill("#dcb780"),
		pen{}.line(View.Raised(on(-0.4, 0.85), 0), seat, View.Raised(on(-0.4, -0.85), 0)).stroke(bark, 2),
		pen{}.line(seat.Sub(geom.V(0, 2)), seat.Sub(geom.V(0, 5))).stroke("#f4ecd8", 8),
		pen{}.ellipse(seat.Sub(geom.V(0, 12)), 4, 4).fill(skins[1]),
		pen{}.ellipse(seat.Sub(geom.V(0, 14)), 6.5, 2.5).fill("#f0cf62"),
	})
}
