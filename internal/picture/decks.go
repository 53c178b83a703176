package picture

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/fogleman/gg"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// A Deck is drawn over the ground, see-through, so that what passes under it shows faintly.
type Deck struct {
	collider.Deck
	ID    collider.ID
	sheet collider.Sheet
}

var (
	deckColor = color.NRGBA{0xDD, 0xD8, 0xEE, 0xBC}
	deckPen   = pen{color: color.NRGBA{0x4F, 0x46, 0x7A, 0xFF}, width: 2}
	tunnelPen = pen{color: deckPen.color, width: 1.5, dashes: []float64{5, 4}}
	seamPen   = pen{color: color.NRGBA{0x00, 0x79, 0x6B, 0xFF}, width: 3}
)

// DecksOf returns a world's decks, the lowest first.
func DecksOf(world *collider.Snapshot) (decks []Deck) {
	for id, deck := range world.Decks() {
		decks = append(decks, Deck{deck, id, world.On(id)})
	}
	slices.SortStableFunc(decks, func(a, b Deck) int { return cmp.Compare(a.middle(), b.middle()) })
	return decks
}

func (d Deck) middle() float64 { return (d.Height.AtFrom + d.Height.AtTo) / 2 }

func (d Deck) isTunnel() bool { return d.middle() < 0 }

// decks are those that the panel names, or else all of its world.
func (panel Panel) decks() []Deck {
	if panel.Decks != nil {
		return panel.Decks
	}
	return DecksOf(panel.Space.Snapshot())
}

// Stretches returns the runs of a path's legs that are on a deck, or for the zero ID on the ground. A link counts where it starts.
func Stretches(path gridless.Path, deck collider.ID) (stretches []gridless.Path) {
	if len(path.Decks) == 0 && deck == (collider.ID{}) {
		return []gridless.Path{path}
	}
	for from := 0; from < len(path.Decks); from++ {
		if path.Decks[from] != deck {
			continue
		}
		to := from
		for to+1 < len(path.Points) && path.Decks[to] == deck {
			to++
		}
		stretch := gridless.Path{Status: gridless.Reached, Points: path.Points[from : to+1]}
		if to == len(path.Points)-1 {
			stretch.Status = path.Status
		}
		for _, jump := range path.Jumps {
			if jump.Index -= from; jump.Index >= 0 && jump.Index < to-from {
				stretch.Jumps = append(stretch.Jumps, jump)
			}
		}
		stretches, from = append(stretches, stretch), to
	}
	return stretches
}

// on returns the plot of what lies at some height. From the top, height does not show.
func (p plot) on(height collider.Height) plot {
	if !p.isTopDown() {
		p.height = height
	}
	return p
}

// lifted returns the point of the ground that appears where a point of a deck does.
func (p plot) lifted(at geom.Vec, deck collider.ID, decks []Deck) geom.Vec {
	if i := slices.IndexFunc(decks, func(d Deck) bool { return d.ID == deck }); i >= 0 {
		return p.on(decks[i].Height).raised(at)
	}
	return at
}

// drawDeck draws a deck with its shadow or its piers, and what stands on it. A tunnel is only outlined.
func (p plot) drawDeck(deck Deck, passes []collider.Kind, world *collider.Snapshot) {
	up := p.on(deck.Height)
	switch {
	case deck.isTunnel():
		up.fillShape(deck.Floor, fade(deckColor, 0.35))
	case p.isTopDown():
		shadow := p
		shadow.middle = p.middle.Add(geom.V(3, 4).Scale(p.unit))
		shadow.strokeShape(deck.Floor, pen{color: fade(ink, 0.22), width: 5})
		up.fillShape(deck.Floor, deckColor)
	default:
		for _, part := range deck.Floor.Parts() {
			for _, corner := range part.Points[:min(len(part.Points), 12)] {
				p.stroke(pen{color: fade(deckPen.color, 0.55), width: 1.2}, p.at(corner), up.at(corner))
			}
		}
		up.fillShape(deck.Floor, deckColor)
	}
	for _, region := range deck.sheet.Regions() {
		up.fillShape(region.Shape, fade(terrainColor(region.Cost), 0.8))
	}
	for id, shape := range deck.sheet.Colliders() {
		if kind, _ := world.Kind(id); slices.Contains(passes, kind) {
			up.strokeShape(shape, passedPen)
			continue
		}
		up.drawEdges(shape, false)
		up.fillShape(shape, mix(deckPen.color, deckColor, 0.25))
		up.strokeShape(shape, pen{color: deckPen.color, width: 1.2})
	}
	up.strokeRim(deck)
	for _, seam := range deck.Seams {
		up.stroke(seamPen, up.at(seam.From), up.at(seam.To))
	}
}

// strokeRim outlines a floor as a whole, without the lines at which its parts meet.
func (p plot) strokeRim(deck Deck) {
	line := deckPen
	if deck.isTunnel() {
		line = tunnelPen
	}
	alone := collider.NewWorld(deck.Floor.Bounds().Grow(deck.Floor.Bounds().Diagonal() / 10))
	err := alone.SetFloor(deck.Floor)
	space, errSpace := alone.Snapshot().Space(0)
	if cmp.Or(err, errSpace) != nil {
		p.strokeShape(deck.Floor, line)
		return
	}
	for _, ring := range space.Outlines() {
		p.strokeRing(line, p.line(ring))
	}
}

func deckSwatch(c *canvas, at geom.Vec) {
	box := corners(geom.BoundsOf(at).Grow(8 * c.unit))
	c.fill(deckColor, gg.FillRuleWinding, box)
	c.strokeRing(deckPen, box)
}

// flattened returns the panel's marks and ends at the points of the ground where they appear.
func (p plot) flattened(panel Panel, decks []Deck) Panel {
	panel.Trips, panel.Marks, panel.Routes = slices.Clone(panel.Trips), slices.Clone(panel.Marks), slices.Clone(panel.Routes)
	for i, trip := range panel.Trips {
		panel.Trips[i].From, panel.Trips[i].To = p.lifted(trip.From, trip.FromDeck, decks), p.lifted(trip.To, trip.ToDeck, decks)
	}
	for i, mark := range panel.Marks {
		panel.Marks[i].At = p.lifted(mark.At, mark.Deck, decks)
	}
	for i, route := range panel.Routes {
		points := slices.Clone(route.Path.Points)
		for k, deck := range route.Path.Decks {
			points[k] = p.lifted(points[k], deck, decks)
		}
		panel.Routes[i].Path.Points = points
	}
	for _, deck := range decks[:min(len(decks), 12)] {
		panel.Labels = append(slices.Clip(panel.Labels), Label{p.on(deck.Height).raised(deck.Floor.Centroid()), deck.Name})
	}
	return panel
}
