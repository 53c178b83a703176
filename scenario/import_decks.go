package scenario

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// deckName is that of the deck which an object is.
func deckName(thing *level.Thing) string { return cmp.Or(thing.Name, "#"+thing.ID) }

// standOnDecks puts each object whose property "deck" names one of the level's on that.
func (im *importer) standOnDecks() {
	names := map[string]string{}
	for c := range im.things(im.roles.decks) {
		names[source.Fold(deckName(c.thing))], names[c.thing.ID] = deckName(c.thing), deckName(c.thing)
	}
	if len(names) == 0 {
		return
	}
	for c := range im.all {
		if name := c.text("deck"); name != "" && c.thing.Cells == nil && im.roles.decks[c.piece] == "" {
			c.thing.Deck = cmp.Or(names[source.Fold(name)], names[c.layer.IDPrefix+name])
		}
	}
}

// importDecks makes a deck of each picked object, as high as its property "height" says; namesakes are one deck.
// Each stretch of a picked line is a seam of the deck on whose outline it lies.
func (l *loader) importDecks() {
	im, under, stated := l.level, map[string]string{}, map[string]bool{}
	for _, d := range im.draw("decks", im.roles.decks) {
		name, height := d.layer.Name, 1.0
		if d.thing != nil {
			name = deckName(d.thing)
			if given, err := strconv.ParseFloat(candidate{d.layer, d.thing, &d.thing.Pieces[0]}.text("height", "elevation", "z"), 64); err == nil && level.InRange(geom.V(given, 0)) {
				height, stated[name] = given, true
			}
		}
		if l.deck(name) == nil {
			if storey := l.deck(d.layer.Deck); storey != nil {
				height += storey.Height.AtFrom
			}
			l.Decks, under[name] = append(l.Decks, Deck{Name: name, Height: collider.Flat(height)}), d.layer.Deck
		}
		l.deck(name).Floor = append(l.deck(name).Floor, d.shape)
	}
	for _, d := range im.draw("seams", im.roles.seams) {
		for _, part := range d.shape.Parts() {
			if part.Form != collider.WallForm {
				im.at.Fail("the seam at %v is no line; draw it as a polyline", d.shape.Centroid())
			}
			for i := 1; i < len(part.Points); i++ {
				l.importSeam(Seam{From: part.Points[i-1], To: part.Points[i]}, d, under)
			}
		}
	}
	flat := slices.Clone(l.Decks)
	for i, deck := range l.Decks {
		if _, isObject := under[deck.Name]; isObject && !stated[deck.Name] {
			l.Decks[i].Height = slopeOf(deck, flat)
		}
	}
}

// slopeOf makes a ramp of a deck whose seams lead to two heights: from the lowest to the highest.
func slopeOf(deck Deck, all []Deck) collider.Height {
	type landing struct {
		geom.Segment
		height float64
	}
	var landings []landing
	heights := map[string]float64{}
	for _, other := range all {
		heights[other.Name] = other.Height.AtFrom
	}
	for _, other := range all {
		for _, seam := range other.Seams {
			if line := (geom.Segment{A: seam.From, B: seam.To}); other.Name == deck.Name {
				landings = append(landings, landing{line, heights[seam.Onto]})
			} else if seam.Onto == deck.Name {
				landings = append(landings, landing{line, heights[other.Name]})
			}
		}
	}
	if len(landings) < 2 {
		return deck.Height
	}
	byHeight := func(a, b landing) int { return cmp.Compare(a.height, b.height) }
	low, high := slices.MinFunc(landings, byHeight), slices.MaxFunc(landings, byHeight)
	// It rises at a right angle to its foot, which is then level.
	foot, across := low.A.Lerp(low.B, 0.5), low.B.Sub(low.A).Perp().Unit()
	head := foot.Add(across.Scale(high.A.Lerp(high.B, 0.5).Sub(foot).Dot(across)))
	if low.height == high.height || head == foot {
		return deck.Height
	}
	return collider.Slope(foot, low.height, head, high.height)
}

// importSeam gives a seam to the first deck on whose outline it lies, once snapped. It leads onto the
// deck that its property "onto" names; or else another whose outline it is too; or else what the deck stands on.
func (l *loader) importSeam(seam Seam, line drawing, under map[string]string) {
	var owners []*Deck
	for i := range l.Decks {
		deck := &l.Decks[i]
		snapped := Seam{From: deck.snap(seam.From), To: deck.snap(seam.To)}
		_, isObject := under[deck.Name]
		if _, ok := deck.outward(snapped); ok && (isObject || deck.Name == line.layer.Deck) {
			if owners = append(owners, deck); len(owners) == 1 {
				seam = snapped
			}
		}
	}
	if len(owners) == 0 {
		line.thing.Spot.Fail("the seam from %v to %v lies on the outline of no deck", seam.From, seam.To)
		return
	}
	seam.Onto = under[owners[0].Name]
	if len(owners) > 1 {
		seam.Onto = owners[1].Name
	}
	if name := (candidate{line.layer, line.thing, &line.thing.Pieces[0]}).text("onto"); name != "" {
		seam.Onto = l.deckNamed(tree.Value{Spot: line.thing.Spot, Kind: tree.String, Raw: name})
	}
	owner := owners[0]
	if owner.Name == seam.Onto {
		owner = owners[len(owners)-1]
	}
	owner.Seams = append(owner.Seams, seam)
}

// snap moves a point that was placed by hand onto the deck's outline, if it is within an eighth of a tile.
func (d *Deck) snap(p geom.Vec) geom.Vec {
	const reach = 0.125
	best, least := p, reach
	for _, part := range collider.Union(d.Floor...).Parts() {
		for i, corner := range part.Points {
			if corner.Dist(p) < reach {
				return corner
			}
			if on := (geom.Segment{A: corner, B: part.Points[(i+1)%len(part.Points)]}).Nearest(p); on.Dist(p) < least {
				best, least = on, on.Dist(p)
			}
		}
	}
	return best
}
