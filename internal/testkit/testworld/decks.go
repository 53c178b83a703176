package testworld

import (
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/oracle"
)

// A Building is a world of 24 × 24 cells with decks, and with crates and abutments close to their seams.
type Building struct {
	*World
	items  []collider.ID
	second collider.ID
}

// NewBuilding returns one with a river, a bridge over it, and by turns a storey, a landing or a flyover.
func NewBuilding(seed uint64) *Building {
	f := frame{unit: []float64{1, 32, 0.1}[seed/3%3], cells: 24, degrees: []float64{0, 0, 33, 45}[seed%4]}
	b := &Building{World: newWorld("decks", seed, f, (*World).tile)}
	b.add(collider.Polygon(b.rect(geom.Vec{}, -8, 11, 32, 13)))
	b.span(geom.V(b.whole(5, 9), 11-b.whole(0, 1)), 2+b.whole(0, 1), 4, collider.ID{}, collider.ID{})
	switch seed % 3 {
	case 0:
		// A stair, in two flights of which one is shorter than a body, leads up to a storey over the river.
		storey := b.deck(collider.Deck{Floor: collider.Polygon(b.rect(geom.Vec{}, 12, 9, 18, 17)), Height: collider.Flat(3)})
		upper := b.span(geom.V(13, 8.7), 2, 0.3, storey, storey)
		b.leadOnto(upper, 0, b.span(geom.V(13, 6), 2, 2.7, collider.ID{}, upper))
	case 1:
		// A landing has seams on two sides that meet, and a stair on from a third.
		floor := b.rect(geom.Vec{}, 13, 6, 16, 9)
		landing := b.deck(collider.Deck{Floor: collider.Polygon(floor), Height: collider.Flat(1), Seams: []collider.Seam{{From: floor[0], To: floor[1]}, {From: floor[0], To: floor[3]}}})
		b.span(geom.V(14, 9), 2, 7, landing, collider.ID{})
	default:
		floor := b.rect(geom.Vec{}, 4, 11.2, 19, 12.8)
		flyover := b.deck(collider.Deck{Floor: collider.Polygon(floor), Height: collider.Flat(5)})
		b.span(geom.V(16, 7), 2, 4.2, collider.ID{}, flyover)
	}
	for range 7 {
		b.Edit()
	}
	return b
}

func (b *Building) deck(deck collider.Deck) collider.ID {
	id, err := b.AddDeck(deck)
	must(err)
	return id
}

// span adds a straight deck with a seam at each end. If both would lead onto one deck, it has only the second.
func (b *Building) span(at geom.Vec, width, length float64, from, to collider.ID) collider.ID {
	floor := b.rect(at, 0, 0, width, length)
	seams := []collider.Seam{{From: floor[0], To: floor[1], Onto: from}, {From: floor[3], To: floor[2], Onto: to}}
	if from == to && from != (collider.ID{}) {
		seams = seams[1:]
	}
	return b.deck(collider.Deck{Floor: collider.Polygon(floor), Height: collider.Slope(floor[0], 0, floor[3], 2), Seams: seams})
}

// leadOnto has a deck name, too, the seam by which another leads onto one of its sides.
func (b *Building) leadOnto(id collider.ID, side int, other collider.ID) {
	deck, _ := b.Snapshot().Deck(id)
	floor := deck.Floor.Parts()[0].Points
	deck.Seams = append(deck.Seams, collider.Seam{From: floor[side], To: floor[side+1], Onto: other})
	must(b.ReplaceDeck(id, deck))
}

// Sheets lists the ground and the decks, as the oracle numbers them.
func (b *Building) Sheets() []collider.ID {
	sheets := []collider.ID{{}}
	for id := range b.Snapshot().Decks() {
		sheets = append(sheets, id)
	}
	return sheets
}

// nearASeam returns a point by a seam, and one of its sheets.
func (b *Building) nearASeam(steps []float64) (at, along geom.Vec, deck collider.ID) {
	for {
		sheets := b.Sheets()
		deck = sheets[b.rng.IntN(len(sheets))]
		if d, _ := b.Snapshot().Deck(deck); len(d.Seams) > 0 {
			seam := d.Seams[b.rng.IntN(len(d.Seams))]
			if _, there := b.Snapshot().Deck(seam.Onto); b.rng.IntN(2) == 0 && (there || seam.Onto == collider.ID{}) {
				deck = seam.Onto
			}
			along = seam.To.Sub(seam.From).Unit().Scale(b.frame.unit)
			return seam.From.Lerp(seam.To, b.between(-0.2, 1.2)).Add(along.Perp().Scale(steps[b.rng.IntN(len(steps))])), along, deck
		}
	}
}

// Place returns a point, walkable or not, and its deck. Half lie close to a seam.
func (b *Building) Place() (geom.Vec, collider.ID) {
	if b.rng.IntN(2) == 0 {
		at, _, deck := b.nearASeam([]float64{b.between(-1, 1)})
		return at, deck
	}
	sheets := b.Sheets()
	id := sheets[b.rng.IntN(len(sheets))]
	if deck, found := b.Snapshot().Deck(id); found && b.rng.IntN(3) > 0 {
		floor := deck.Floor.Parts()[0].Points
		return floor[0].Lerp(floor[1], b.rng.Float64()).Add(floor[3].Sub(floor[0]).Scale(b.rng.Float64())), id
	}
	return b.AnyPoint(), collider.ID{}
}

// Edit puts a crate or some mud by a seam, takes one away, or lets a second bridge come or go.
func (b *Building) Edit() {
	at, along, deck := b.nearASeam([]float64{0, 0, 0.1, -0.1, 0.35, -0.35, 0.9})
	crate := func(width, depth float64) collider.Shape {
		side, back := along.Scale(width), along.Perp().Scale(depth)
		return collider.Polygon([]geom.Vec{at, at.Add(side), at.Add(side).Add(back), at.Add(back)})
	}
	var id collider.ID
	var err error
	switch dice := b.rng.IntN(10); {
	case dice < 5 || len(b.items) == 0:
		id, err = b.AddOn(deck, crate(b.between(0.1, 0.7), []float64{-0.3, 0.3, 0.6}[b.rng.IntN(3)]), "")
	case dice < 7:
		id, err = b.AddRegion(collider.Region{Shape: crate(2, b.between(-3, 3)), Cost: []float64{0.5, 3}[b.rng.IntN(2)], Kind: Mud, Deck: deck})
	case dice == 7 && !slices.Contains(b.items, b.second):
		id = b.span(geom.V(b.between(19.5, 20), b.between(9, 10)), 1.5, 5, collider.ID{}, collider.ID{})
		b.second = id
	default:
		i := b.rng.IntN(len(b.items))
		_ = b.Remove(b.items[i]) // It may have gone with its deck.
		b.items = slices.Delete(b.items, i, i+1)
		return
	}
	must(err)
	b.items = append(b.items, id)
}

// Oracle returns the building as it is now.
func (b *Building) Oracle() *oracle.Building {
	s, sheets := b.Snapshot(), b.Sheets()
	o := &oracle.Building{Slack: 1e-5 * s.Bounds().Diagonal()}
	for i, id := range sheets {
		corners := s.Bounds().Corners()
		sheet := oracle.Sheet{Floor: Points(corners[:])}
		deck, isDeck := s.Deck(id)
		if isDeck {
			sheet.Floor = polygons(deck.Floor)[0].Outer
		}
		for _, shape := range s.On(id).Colliders() {
			sheet.Solids = append(sheet.Solids, polygons(shape)[0].Outer)
		}
		for _, region := range s.On(id).Regions() {
			sheet.Regions = append(sheet.Regions, oracle.Region{Polygon: polygons(region.Shape)[0], Cost: region.Cost})
		}
		for _, seam := range deck.Seams {
			if seam.To.Sub(seam.From).Cross(deck.Floor.Centroid().Sub(seam.From)) < 0 {
				seam.From, seam.To = seam.To, seam.From
			}
			onto := slices.Index(sheets, seam.Onto)
			named := func(other oracle.Seam) bool { return other.Deck == onto && other.Onto == i }
			if onto >= 0 && !slices.ContainsFunc(o.Seams, named) {
				o.Seams = append(o.Seams, oracle.Seam{From: oracle.Point(seam.From), To: oracle.Point(seam.To), Deck: i, Onto: onto})
			}
		}
		o.Sheets = append(o.Sheets, sheet)
	}
	o.Prepare()
	return o
}

// At returns a place for the oracle.
func (b *Building) At(p geom.Vec, deck collider.ID) oracle.Place {
	return oracle.Place{Point: oracle.Point(p), Sheet: slices.Index(b.Sheets(), deck)}
}

// Radii returns the least that the library must keep for a radius, and the most that it may.
func (b *Building) Radii(radius float64) (tight, wide float64) {
	slack := float64(1e-5 * b.Snapshot().Bounds().Diagonal())
	return max(0, radius-float64(3*slack)), float64(1.021*radius) + float64(3*slack)
}
