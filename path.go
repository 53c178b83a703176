package gridless

import (
	"fmt"
	"math"

	"github.com/paulmach/orb"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
)

// A Path is a planner's answer, and remembers how far it has been followed.
// Reuse one for many queries: it keeps its memory. The zero Path is ready.
type Path struct {
	Status Status
	// Points run from the start to the end. There is one if those are the same,
	// and none if the search failed.
	Points []geom.Vec
	// Jumps lists, in order, the segments that are links.
	Jumps []Jump
	// Decks has, for each point, the deck of the leg that leaves it; for the last, its own. Zero is
	// the ground. There is a point wherever a seam is crossed. In a world without decks it is empty.
	Decks []collider.ID
	// Heights has those of the Decks.
	Heights []collider.Height
	// Goal is the query's To, or its target's centroid.
	Goal geom.Vec
	// Length is the distance walked, links left out. Cost weighs that by the
	// terrain and adds the links, even if the planner paid them no heed.
	Length, Cost float64
	// Expanded counts the steps of the search, as Query.Budget does.
	Expanded int

	// passed is the index of the last point that a follower has reached. standing
	// is where it was left or, until it has moved, the query's From.
	passed   int
	standing geom.Vec
	moved    bool
}

// A Jump says that the segment from Points[Index] to Points[Index+1] is a link.
type Jump struct {
	Index int
	Link  collider.ID
}

// LineString returns a copy of the points for use with orb.
func (p *Path) LineString() orb.LineString { return geom.LineString(p.Points) }

// AppendCrossings appends, in order, the stretches of the whole path that lie in
// a region, as [collider.Space.AppendCrossings] does for a walk. A link crosses
// nothing, and adds nothing to the lengths walked.
func (p *Path) AppendCrossings(dst []collider.Crossing, space *collider.Space, rules *collider.Rules) []collider.Crossing {
	walked, first := 0.0, 0
	for leg := 0; leg <= len(p.Jumps); leg++ {
		end, before := len(p.Points), len(dst)
		if leg < len(p.Jumps) {
			end = p.Jumps[leg].Index + 1
		}
		dst = space.On(p.deck(first)).AppendCrossings(dst, p.Points[first:end], rules)
		for i := before; i < len(dst); i++ {
			dst[i].From, dst[i].To = dst[i].From+walked, dst[i].To+walked
		}
		for first++; first < end; first++ {
			walked += p.Points[first-1].Dist(p.Points[first])
		}
	}
	return dst
}

// Begin is the first call of a planner's FindPath. It empties the path, checks
// the query, sets Goal, and returns the start on walkable ground. If nothing is
// walkable it is false, and the path is left as Failed.
func (p *Path) Begin(space *collider.Space, q Query) (start geom.Vec, ok bool, err error) {
	if p == nil {
		return start, false, fmt.Errorf("gridless: the path is nil; pass a pointer to a Path")
	}
	*p = Path{Points: p.Points[:0], Jumps: p.Jumps[:0], Decks: p.Decks[:0], Heights: p.Heights[:0], Goal: q.To, standing: q.From}
	if q.Target != (collider.ID{}) {
		if p.Goal, ok = space.Snapshot().Centroid(q.Target); !ok {
			return start, false, fmt.Errorf("gridless: %w: the query's Target, %v, is no collider of the planner's snapshot; if it is new, call Sync", collider.ErrStale, q.Target)
		}
	}
	switch {
	case !q.From.IsFinite():
		err = fmt.Errorf("gridless: the query's From is %v; coordinates must be finite", q.From)
	case !p.Goal.IsFinite():
		err = fmt.Errorf("gridless: the query's To is %v; coordinates must be finite", q.To)
	case q.Budget < 0:
		err = fmt.Errorf("gridless: the query's Budget is %d; it must be over 0, or 0 for no limit", q.Budget)
	case !(q.Range >= 0):
		err = fmt.Errorf("gridless: the query's Range is %g; it must be over 0, or 0 to go all the way", q.Range)
	case q.Sight != nil && q.Range == 0:
		err = fmt.Errorf("gridless: the query has a Sight and no Range; give one, or +Inf for as far as can be seen")
	default:
		err = q.Rules.Validate()
	}
	if err == nil && (q.FromDeck != collider.ID{} || q.ToDeck != collider.ID{} || space.Snapshot().HasDecks()) {
		err = checkDecks(space, q)
	}
	if err == nil && q.Sight != nil {
		if _, err = space.Snapshot().SpaceFor(*q.Sight); err != nil {
			err = fmt.Errorf("gridless: the query's Sight: %w", err)
		}
	}
	if err != nil {
		return start, false, err
	}
	start, ok = space.On(q.FromDeck).Nearest(q.From)
	return start, ok, nil
}

// Finish is the last call of a planner's FindPath. It sets the status, and
// works out Length, Cost and Heights from Points, Jumps and Decks.
func (p *Path) Finish(space *collider.Space, q Query, status Status) {
	p.Status, p.Length, p.Cost = status, 0, 0
	p.listHeights(space.Snapshot())
	jumps, plain := p.Jumps, q.Rules == nil && !space.Snapshot().HasRegions()
	for i := 0; i+1 < len(p.Points); i++ {
		a, b := p.Points[i], p.Points[i+1]
		if len(jumps) > 0 && jumps[0].Index == i {
			link, _ := space.Snapshot().Link(jumps[0].Link)
			p.Cost, jumps = p.Cost+access.Price(q.Rules, link.Kind, link.Price()), jumps[1:]
		} else if length := a.Dist(b); plain {
			p.Length, p.Cost = p.Length+length, p.Cost+length
		} else {
			p.Length, p.Cost = p.Length+length, p.Cost+space.On(p.deck(i)).Cost(a, b, q.Rules)
		}
	}
}

// Check returns nil if a space, perhaps newer than the path, still lets through
// what is left of it: no wall in the way, each link there and as it was, no
// kind that the rules forbid. Otherwise its error wraps [collider.ErrBlocked].
// It looks only along the path, and doesn't say whether a better one has opened.
func (p *Path) Check(space *collider.Space, rules *collider.Rules) error {
	if p.passed >= len(p.Points) {
		return nil
	}
	at, next := p.position(), p.passed+1
	for _, jump := range p.Jumps {
		if jump.Index < p.passed || jump.Index+1 >= len(p.Points) {
			continue
		}
		if err := p.checkWalk(space, rules, at, next, jump.Index+1); err != nil {
			return err
		}
		from, to := p.Points[jump.Index], p.Points[jump.Index+1]
		link, ok := space.Snapshot().Link(jump.Link)
		joins := func(a, b geom.Vec, aDeck, bDeck collider.ID) bool {
			return max(from.Dist(a), to.Dist(b)) <= 2*space.Tolerance() && p.isOn(space, jump.Index, aDeck) && p.isOn(space, jump.Index+1, bDeck)
		}
		if !ok || !joins(link.From, link.To, link.FromDeck, link.ToDeck) && (link.OneWay || !joins(link.To, link.From, link.ToDeck, link.FromDeck)) || math.IsInf(access.Price(rules, link.Kind, 0), 1) {
			return fmt.Errorf("gridless: the path is %w: %v no longer leads from %v to %v", collider.ErrBlocked, jump.Link, from, to)
		}
		at, next = to, jump.Index+2
	}
	return p.checkWalk(space, rules, at, next, len(p.Points))
}

// checkWalk checks the walk from a place on the leg before one point, up to another.
func (p *Path) checkWalk(space *collider.Space, rules *collider.Rules, at geom.Vec, next, end int) error {
	hasDecks := len(p.Decks) > 0 || space.Snapshot().HasDecks()
	if err := access.CheckFrom(space.On(p.deck(next-1)), at, p.Points[next:end]); err != nil || !access.Forbids(rules) && !hasDecks {
		return err
	}
	for i := next; i < end; at, i = p.Points[i], i+1 {
		if hasDecks && !keepsToSheet(space, at, p.Points[i], p.deck(i-1), p.deck(i)) {
			return fmt.Errorf("gridless: the path is %w: the decks between %v and %v are not as they were", collider.ErrBlocked, at, p.Points[i])
		}
		if access.Forbids(rules) && math.IsInf(space.On(p.deck(i-1)).Cost(at, p.Points[i], rules), 1) {
			return fmt.Errorf("gridless: the path is %w: it enters forbidden ground between %v and %v", collider.ErrBlocked, at, p.Points[i])
		}
	}
	return nil
}
