package art

import (
	"math/rand/v2"

	"github.com/gridless/gridless/examples/town/internal/game"
	"github.com/gridless/gridless/geom"
)

// Ground is all that lies flat: the slab of earth, grass, roads, river and bridges.
func Ground() Sprite {
	c := game.Bounds.Corners()
	river := game.River(game.Bounds.Min.Y, game.Bounds.Max.Y)
	mouthWest, mouthEast := river[len(river)/2-1], river[len(river)/2]

	var verges, roads pen
	for _, road := range game.Roads {
		wider := road.Grow(0.1)
		verges = verges.polygon(flat(geom.Rect{Min: game.Bounds.Nearest(wider.Min), Max: game.Bounds.Nearest(wider.Max)})...)
		roads = roads.polygon(flat(road)...)
	}
	sprite := Sprite{
		pen{}.upright(c[3], c[2], -1.1, 0).fill("#8d6b4b"),
		pen{}.upright(c[2], c[1], -1.1, 0).fill("#6f523a"),
		pen{}.upright(c[3], c[2], -0.22, 0).fill("#7fa85c"),
		pen{}.upright(c[2], c[1], -0.22, 0).fill("#678f4b"),
		pen{}.upright(mouthWest, mouthEast, -0.7, 0).fill("#58a3c4"),
		pen{}.polygon(flat(game.Bounds)...).fill("#a5cb7a"),
	}
	sprite = append(sprite, meadow()...)
	sprite = append(sprite,
		verges.fill("#c9bd8c"), roads.fill("#e6d7ae"),
		pen{}.polygon(onScreen(river...)...).fill("#78bfdc"),
		pen{}.line(onScreen(river[:len(river)/2]...)...).line(onScreen(river[len(river)/2:]...)...).stroke("#dfe0b0", 3),
		ripples(river).stroke("#b4e0f0", 1.5),
	)
	for _, deck := range game.Bridges {
		sprite = append(sprite, bridge(deck)...)
	}
	return sprite
}

func meadow() Sprite {
	dice := rand.New(rand.NewPCG(3, 4))
	anywhere := func(margin float64) geom.Vec {
		r := game.Bounds.Grow(-margin)
		return r.Min.Add(geom.V(dice.Float64()*r.Size().X, dice.Float64()*r.Size().Y))
	}
	var patches, tufts, flowers pen
	for range 46 {
		patches = patches.disc(anywhere(1.7), 0, 0.6+dice.Float64())
	}
	for range 170 {
		at := View.ToScreen(anywhere(0.5))
		tufts = tufts.line(at.Add(geom.V(-2.5, -3)), at, at.Add(geom.V(2, -4)))
		flowers = flowers.ellipse(View.ToScreen(anywhere(0.3)), 1.1, 1.1)
	}
	return Sprite{patches.fill("#9ec673"), tufts.stroke("#86b25e", 1.2), flowers.fill("#eef3cf")}
}

func ripples(river []geom.Vec) (p pen) {
	for i := 1; i+2 < len(river)/2; i++ {
		across := 0.25 + float64(i*7%5)/8
		at, next := river[i].Lerp(river[len(river)-1-i], across), river[i+1].Lerp(river[len(river)-2-i], across)
		p = p.line(onScreen(at, at.Lerp(next, 0.6))...)
	}
	return p
}

func bridge(deck geom.Rect) Sprite {
	c := deck.Corners()
	var planks, rails pen
	for i := range 15 {
		share := float64(i) / 14
		north, south := c[0].Lerp(c[1], share), c[3].Lerp(c[2], share)
		if planks = planks.line(onScreen(north, south)...); i%2 == 0 {
			rails = rails.line(Raised(north, 0), Raised(north, 0.3)).line(Raised(south, 0), Raised(south, 0.3))
		}
	}
	rails = rails.line(Raised(c[0], 0.3), Raised(c[1], 0.3)).line(Raised(c[3], 0.3), Raised(c[2], 0.3))
	return Sprite{pen{}.polygon(flat(deck)...).fill("#c9a06c"), planks.stroke("#a9804f", 1), rails.stroke("#7b5836", 2)}
}
