package scenario

import (
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario/internal/keys"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// readDecks reads all the decks before their seams, which may lead onto a later one.
func (l *loader) readDecks(list tree.Value) {
	first := len(l.Decks)
	var all []tree.Object
	for v := range objects(list) {
		o := v.Strict(keys.Deck...)
		deck := Deck{Name: o.Get("name").Text()}
		if deck.Name == "" {
			o.Get("name").Want("a name")
		} else if l.deck(deck.Name) != nil {
			o.Get("name").Fail("two decks are named %s; rename one", source.Quote(deck.Name))
		}
		for v := range objects(o.Get("floor")) {
			deck.Floor = append(deck.Floor, readShape(v.Strict(keys.Floor...)))
		}
		if len(deck.Floor) == 0 {
			o.Get("floor").Want("a list of shapes")
		}
		deck.readHeight(o.Get("height"))
		for v := range objects(o.Get("colliders")) {
			l.Colliders = append(l.Colliders, readCollider(v))
			l.Colliders[len(l.Colliders)-1].Deck = deck.Name
		}
		for v := range objects(o.Get("regions")) {
			l.Regions = append(l.Regions, readRegion(v))
			l.Regions[len(l.Regions)-1].Deck = deck.Name
		}
		l.Decks, all = append(l.Decks, deck), append(all, o)
	}
	for i, o := range all {
		deck := &l.Decks[first+i]
		for v := range objects(o.Get("seams")) {
			given := v.Strict(keys.Seam...)
			seam := Seam{given.Get("from").Point(), given.Get("to").Point(), l.deckNamed(given.Get("onto"))}
			if _, ok := deck.outward(seam); !ok && !l.job.Failed() {
				v.Fail("the seam from %v to %v is no piece of the outline of %s", seam.From, seam.To, source.Quote(deck.Name))
			} else if seam.Onto == deck.Name {
				v.Fail(`the seam leads onto its own deck; for the ground, leave "onto" out`)
			}
			deck.Seams = append(deck.Seams, seam)
		}
	}
}

func (d *Deck) readHeight(v tree.Value) {
	if v.Kind != tree.List {
		d.Height = collider.Flat(v.FloatOr(0))
		return
	}
	var points []geom.Vec
	var heights []float64
	for item := range v.Items() {
		n := item.Floats("x", "y", "height")
		points, heights = append(points, geom.V(n[0], n[1])), append(heights, n[2])
	}
	if len(points) != 2 || points[0] == points[1] {
		v.Fail(`"height" needs a number or, for a slope, two different points [x, y, height]`)
		return
	}
	d.Height = collider.Slope(points[0], heights[0], points[1], heights[1])
}

func (s *Scenario) deck(name string) *Deck {
	if i := slices.IndexFunc(s.Decks, func(d Deck) bool { return d.Name == name }); i >= 0 {
		return &s.Decks[i]
	}
	return nil
}

// deckNamed reads a deck's name. That of the ground is "", or the name of the storey that is the ground.
func (l *loader) deckNamed(v tree.Value) string {
	name := v.Text()
	if name == "" || l.deck(name) != nil {
		return name
	}
	var names []string
	for _, deck := range l.Decks {
		if names = append(names, deck.Name); source.Fold(deck.Name) == source.Fold(name) {
			return deck.Name
		}
	}
	if source.Fold(name) != source.Fold(design.Of(l).Ground) {
		v.Fail("no deck is named %s; %s", source.Quote(name), source.Suggest(name, names))
	}
	return ""
}

// outward returns the direction in which one steps off the deck across a seam. It is false if the seam is not on the deck's outline.
func (d *Deck) outward(seam Seam) (geom.Vec, bool) {
	floor := collider.Union(d.Floor...)
	aside := seam.To.Sub(seam.From).Perp().Unit()
	for _, out := range []geom.Vec{aside, aside.Scale(-1)} {
		step := out.Scale(1e-5 * floor.Bounds().Diagonal())
		if !slices.ContainsFunc([]float64{0.01, 0.5, 0.99}, func(share float64) bool {
			at := seam.From.Lerp(seam.To, share)
			return design.Covers(floor, at.Add(step)) || !design.Covers(floor, at.Sub(step))
		}) {
			return out, true
		}
	}
	return geom.Vec{}, false
}

// Sheet returns one deck, or for "" the ground, as a flat scenario of its own: for a planner that knows no decks.
// A deck reaches a little past the seams on its outline, so that the agent can stand on them, and other seams
// are walls. It has the events of what is on it and, if it is the ground, the trips and groups that keep to that.
func (s *Scenario) Sheet(deck string) *Scenario {
	if len(s.Decks) == 0 {
		return s
	}
	flat := *s
	flat.Decks = nil
	flat.Colliders = onSheet(s.Colliders, func(c *Collider) []*string { return []*string{&c.Deck} }, deck)
	flat.Regions = onSheet(s.Regions, func(r *Region) []*string { return []*string{&r.Deck} }, deck)
	flat.Places = onSheet(s.Places, func(p *Place) []*string { return []*string{&p.Deck} }, deck)
	flat.Links = onSheet(s.Links, func(l *Link) []*string { return []*string{&l.FromDeck, &l.ToDeck} }, deck)
	flat.Trips, flat.Groups, flat.Events = nil, nil, flat.ownEvents(deck)
	own := s.deck(deck)
	if own != nil {
		flat.Floor, flat.Waypoints = slices.Clone(own.Floor), nil
	} else {
		flat.Trips = onSheet(s.Trips, func(t *Trip) []*string { return []*string{&t.FromDeck, &t.ToDeck} }, deck)
		flat.Groups = onSheet(s.Groups, func(g *Group) []*string { return []*string{&g.FromDeck, &g.ToDeck} }, deck)
	}
	for _, other := range s.Decks {
		for _, seam := range other.Seams {
			if other.Name == deck || seam.Onto == deck {
				flat.addSeam(own, seam)
			}
		}
	}
	if s.Editor != nil {
		editor := *s.Editor
		editor.focus.Shown, flat.Editor = deck, &editor
		if deck != "" {
			design.Of(&flat).Paint = nil
		}
	}
	return &flat
}

// addSeam puts a lip on a deck where the seam is on its outline, and else a wall on the sheet. The deck is nil for the ground.
func (s *Scenario) addSeam(deck *Deck, seam Seam) {
	if deck != nil {
		if out, ok := deck.outward(seam); ok {
			lip := out.Scale(float64(1.05*s.Radius) + float64(1e-4*s.Bounds.Diagonal()))
			s.Floor = append(s.Floor, collider.Polygon([]geom.Vec{seam.From.Sub(lip.Scale(1e-3)), seam.To.Sub(lip.Scale(1e-3)), seam.To.Add(lip), seam.From.Add(lip)}))
			return
		}
	}
	s.Colliders = append(s.Colliders, Collider{Shape: collider.Wall([]geom.Vec{seam.From, seam.To}, 0)})
}

// ownEvents returns the events of a sheet, whose things are all that the scenario holds.
func (s *Scenario) ownEvents(deck string) (own []Event) {
	standing := (&loader{Scenario: s}).standing()
	for _, e := range s.Events {
		switch {
		case e.Add != nil && deck == "":
			standing.add(e.Add.Name)
		case e.AddRegion != nil && deck == "":
			standing.add(e.AddRegion.Name)
		case e.AddLink != nil && deck+e.AddLink.FromDeck+e.AddLink.ToDeck == "":
			standing.add(e.AddLink.Name)
		case len(standing.exact[e.Move+e.Remove]) == 0:
			continue
		}
		own = append(own, e)
	}
	return own
}

// onSheet returns copies of the things that lie wholly on a deck, as if that were the ground.
func onSheet[T any](things []T, decksOf func(*T) []*string, deck string) (kept []T) {
	for _, thing := range things {
		decks := decksOf(&thing)
		if slices.ContainsFunc(decks, func(own *string) bool { return *own != deck }) {
			continue
		}
		for _, own := range decks {
			*own = ""
		}
		kept = append(kept, thing)
	}
	return kept
}
