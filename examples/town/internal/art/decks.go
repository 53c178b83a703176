package art

import (
	"strings"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

var timber = tint{33, 46, 51}

// Deck draws a rectangular deck in slices across its way. Each stands at its hindmost
// corner, so that it is painted before those who walk on it, and after those behind it.
func Deck(deck collider.Deck, onPier bool) (figures []Figure) {
	c, height := deck.Floor.Bounds().Corners(), deck.Height.At
	if height(c[0]) == height(c[1]) && c[0].Dist(c[1]) < c[1].Dist(c[2]) {
		c[1], c[3] = c[3], c[1]
	}
	count := int(c[0].Dist(c[1]) / 0.33)
	for i := range count {
		from, to := float64(i)/float64(count), float64(i+1)/float64(count)
		slice := [4]geom.Vec{c[0].Lerp(c[1], from), c[0].Lerp(c[1], to), c[3].Lerp(c[2], to), c[3].Lerp(c[2], from)}
		if strings.Contains(deck.Name, "bridge") {
			figures = append(figures, plank(slice, deck.Height, onPier)...)
		} else {
			step := block(outline(collider.Polygon(slice[:])), 0, height(slice[0].Lerp(slice[2], 0.5)), tint{40, 14, 70})
			figures = append(figures, Figure{slice[0], step})
		}
	}
	return figures
}

// plank is a slice of a bridge, with a piece of each rail.
func plank(c [4]geom.Vec, height collider.Height, onPier bool) []Figure {
	over := func(i int, by float64) geom.Vec { return View.Raised(c[i], height.At(c[i])+by) }
	rail := func(a, b int) Layer {
		return pen{}.line(over(a, 0), over(a, 0.36)).line(over(b, 0), over(b, 0.36)).line(over(a, 0.32), over(b, 0.32)).stroke("#7b5836", 1.6)
	}
	var sprite Sprite
	if onPier {
		side := pen{}.polygon(View.ToScreen(c[3]), View.ToScreen(c[2]), over(2, 0), over(3, 0))
		end := pen{}.polygon(View.ToScreen(c[2]), View.ToScreen(c[1]), over(1, 0), over(2, 0))
		sprite = Sprite{end.fill(stone.lit(-16)), side.fill(stone.lit(0)), side.stroke(stone.lit(0), 0.5)}
	}
	top, beam := pen{}.polygon(over(0, 0), over(1, 0), over(2, 0), over(3, 0)), pen{}.line(over(3, -0.05), over(2, -0.05))
	sprite = append(sprite, beam.stroke("#7b5836", 4), top.fill(timber.lit(10)), top.stroke(timber.lit(-2), 0.8), rail(0, 1))
	return []Figure{{c[0], sprite}, {c[2], Sprite{rail(3, 2)}}}
}
