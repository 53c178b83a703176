package art

import (
	"math/rand/v2"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/examples/town/internal/game"
	"github.com/gridless/gridless/geom"
)

const water, shadow = "#74bcdc", "#27401f33"

// Ground is all that lies flat: a slab of earth with grass,
// fields, roads and the river, and the shadows on them.
func Ground(world *collider.Snapshot) Sprite {
	bounds := world.Bounds()
	c := bounds.Corners()
	earth := Sprite{
		pen{}.upright(c[3], c[2], -1.1, 0).fill("#8d6b4b"),
		pen{}.upright(c[2], c[1], -1.1, 0).fill("#6f523a"),
		pen{}.upright(c[3], c[2], -0.22, 0).fill("#7fa85c"),
		pen{}.upright(c[2], c[1], -0.22, 0).fill("#678f4b"),
		pen{}.patch(c[:]...).fill("#a5cb7a"),
	}
	var fields, rivers Sprite
	var roads pen
	for _, region := range world.Regions() {
		switch region.Kind {
		case game.Road:
			roads = roads.patch(outline(region.Shape)...)
		case game.Field:
			fields = append(fields, field(quad(region.Shape))...)
		case game.Water:
			rivers = append(rivers, river(outline(region.Shape), bounds)...)
		case game.Ford:
			rivers = append(rivers, ford(region.Shape)...)
		}
	}
	return slices.Concat(earth, meadow(bounds), fields, Sprite{roads.stroke("#c9bd8c", 3), roads.fill("#e6d7ae")}, rivers, shadows(world))
}

func meadow(bounds geom.Rect) Sprite {
	dice := rand.New(rand.NewPCG(3, 4))
	anywhere := func(margin float64) geom.Vec {
		r := bounds.Grow(-margin)
		return r.Min.Add(geom.V(dice.Float64()*r.Size().X, dice.Float64()*r.Size().Y))
	}
	var patches, tufts, flowers pen
	for range 90 {
		patches = patches.disc(anywhere(1.9), 0, 0.7+1.1*dice.Float64())
	}
	for range 300 {
		at := View.ToScreen(anywhere(0.5))
		tufts = tufts.line(at.Add(geom.V(-2.5, -3)), at, at.Add(geom.V(2, -4)))
		flowers = flowers.ellipse(View.ToScreen(anywhere(0.3)), 1.1, 1.1)
	}
	return Sprite{patches.fill("#9ec673"), tufts.stroke("#86b25e", 1.2), flowers.fill("#eef3cf")}
}

func field(c [4]geom.Vec) Sprite {
	var furrows pen
	rows := int(c[1].Dist(c[2]) / 0.45)
	for i := range rows {
		share := (float64(i) + 0.5) / float64(rows)
		a, b := c[0].Lerp(c[3], share), c[1].Lerp(c[2], share)
		furrows = furrows.trace(a.Lerp(b, 0.03), b.Lerp(a, 0.03))
	}
	soil := pen{}.patch(c[:]...)
	return Sprite{soil.fill("#bd9a55"), soil.stroke("#a88a4c", 2), furrows.stroke("#e8c860", 5.5)}
}

// river has banks, but for where it runs off the bounds.
func river(ring []geom.Vec, bounds geom.Rect) Sprite {
	var banks, falls, ripples pen
	for a, b := range sides(ring) {
		if middle := a.Lerp(b, 0.5); bounds.Grow(-0.01).Contains(middle) {
			banks = banks.trace(a, b)
			// Ripples run beside the bank.
			off := outward(a, b).Scale(-0.6 - float64(variant(middle)%4)*0.35)
			ripples = ripples.trace(a.Lerp(b, 0.3).Add(off), a.Lerp(b, 0.7).Add(off))
		} else if outward(a, b).Dot(eye) > 0 {
			falls = falls.upright(a, b, -0.75, 0)
		}
	}
	return Sprite{falls.fill("#58a3c4"), pen{}.patch(ring...).fill(water), banks.stroke("#dfe0b0", 3), ripples.stroke("#b4e0f0", 1.5)}
}

func ford(shape collider.Shape) Sprite {
	var stones pen
	dice, bounds := rand.New(rand.NewPCG(5, 6)), shape.Bounds().Grow(-0.4)
	for range 36 {
		stones = stones.disc(bounds.Min.Add(geom.V(dice.Float64()*bounds.Size().X, dice.Float64()*bounds.Size().Y)), 0, 0.07+0.1*dice.Float64())
	}
	return Sprite{pen{}.patch(outline(shape)...).fill("#a9d6d8"), stones.fill("#d8d9bd")}
}

func shadows(world *collider.Snapshot) Sprite {
	var shade pen
	for _, deck := range world.Decks() {
		shade = shade.patch(outline(deck.Floor)...)
	}
	for id, shape := range world.Colliders() {
		kind, _ := world.Kind(id)
		if kind == game.Tree {
			shade = shade.patch(outline(collider.Circle(shape.Centroid().Sub(sun.Scale(0.3)), 0.65))...)
		} else if height := heights[kind]; height > 0 {
			away := sun.Scale(-height / 2)
			for a, b := range sides(outline(shape)) {
				if outward(a, b).Dot(away) > 0 {
					shade = shade.patch(a, a.Add(away), b.Add(away), b)
				}
			}
		}
	}
	return Sprite{shade.fill(shadow)}
}
