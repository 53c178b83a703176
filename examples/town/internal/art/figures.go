package art

import (
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/examples/town/internal/game"
	"github.com/gridless/gridless/geom"
)

// A Figure stands at a point, by whose x + y it is sorted from back to front.
type Figure struct {
	At     geom.Vec
	Sprite Sprite
}

// heights are those of the shadows that colliders cast.
var heights = map[collider.Kind]float64{game.House: 1.5, game.Hall: 2.4, game.Tent: 0.7, game.Wall: 1.1, game.Tower: 1.8}

// Figures draws a collider, but for the gate. What is long comes in short pieces,
// as people are behind one end of it and before the other.
func Figures(kind collider.Kind, shape collider.Shape) []Figure {
	at := shape.Centroid()
	var sprite Sprite
	switch kind {
	case game.Wall:
		return rampart(quad(shape))
	case game.Pier:
		return nil // It is drawn with its deck.
	case game.House:
		sprite = house(quad(shape), 1.15, roofs[variant(at)%len(roofs)], plasters[variant(at)%len(plasters)])
	case game.Hall:
		sprite = house(quad(shape), 1.9, slate, stone)
	case game.Tent:
		sprite = tent(quad(shape))
	case game.Tower:
		sprite = tower(quad(shape), at)
	case game.Tree:
		sprite = tree(at)
	case game.Fountain:
		sprite = fountain(at, shape.Parts()[0].Radius)
	}
	return []Figure{{at, sprite}}
}

func tree(at geom.Vec) Sprite {
	v := variant(at)
	if v%3 == 0 {
		return fir(at, tint{float64(135 + v%4*7), 32, 33})
	}
	leaf, top := tint{float64(85 + v%4*13), 38, 39}, View.Raised(at, 1.35+float64(v%3)*0.12)
	blob := func(p pen, x, y, r float64) pen { return p.ellipse(top.Add(geom.V(x, y)), r, r*0.92) }
	return Sprite{
		pen{}.line(View.Raised(at, 0.05), top).stroke(bark, 6),
		blob(blob(blob(pen{}, -11, 5, 14), 11, 5, 14), 0, -7, 18).fill(leaf.lit(0)),
		blob(blob(pen{}, -12, 2, 11), -3, -10, 13).fill(leaf.lit(7)),
		blob(pen{}, -6, -13, 6).fill(leaf.lit(13)),
	}
}

const bark = "#76553a"

func fir(at geom.Vec, needles tint) Sprite {
	sprite := Sprite{pen{}.pole(at, 0.05, 0.6).stroke(bark, 6)}
	for tier := range 3 {
		foot, half := View.Raised(at, 0.5+0.5*float64(tier)), geom.V(20-4.5*float64(tier), 0)
		tip, front := foot.Sub(geom.V(0, 31)), foot.Add(geom.V(2, 5))
		sprite = append(sprite,
			pen{}.polygon(foot.Sub(half), front, foot.Add(half), tip).fill(needles.lit(float64(2*tier))),
			pen{}.polygon(foot.Sub(half), front, tip).fill(needles.lit(float64(7+2*tier))))
	}
	return sprite
}

func fountain(at geom.Vec, r float64) Sprite {
	return Sprite{
		pen{}.disc(at, 0, r).disc(at, 0.12, r).fill("#9b9a92"),
		pen{}.disc(at, 0.25, r).fill("#d4d2c8"),
		pen{}.disc(at, 0.25, r-0.17).fill(water),
		pen{}.disc(at, 0.25, 0.42).stroke("#c9ecf7", 1.2),
		pen{}.pole(at, 0.27, 0.8).stroke("#b5b3a9", 5),
		pen{}.disc(at, 0.85, 0.3).fill("#d4d2c8"),
		pen{}.disc(at, 0.87, 0.2).fill("#9bd6ec"),
		pen{}.pole(at, 0.9, 1.2).stroke("#e4f6fc", 2.5),
	}
}
