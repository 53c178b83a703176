package survey

import (
	"maps"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

// Barrier returns the shortest line found from ground that a start reaches to a piece, both without a body.
// An odd thing goes before a plain wall. It is false if more than a hairline joins the two.
func (s *Survey) Barrier(piece *Piece) (line geom.Segment, ok bool) {
	const mostTried, mostStarts = 200, 4
	var points []geom.Vec
	step := max(piece.perimeter/mostTried, s.Stride()/2)
	for side := range sidesOf(piece.Rings[0]) {
		points = append(points, side.A.Lerp(side.B, 0.5))
		for along := 0.0; along < side.Len(); along += step {
			points = append(points, side.A.Lerp(side.B, along/side.Len()))
		}
	}
	mover := s.Space.Mover()
	mover.Radius = min(mover.Radius, s.hairline()/2)
	slim := s.Bare
	if slices.ContainsFunc(s.footholds, func(start geom.Vec) bool { return s.PieceAt(start) != piece && s.Bare.Connected(start, piece.Inside) }) {
		var err error
		if slim, err = s.World.Snapshot().SpaceFor(mover); err != nil {
			return line, false
		}
	}
	least := math.Inf(1)
	for _, start := range s.footholds[:min(len(s.footholds), mostStarts)] {
		if s.PieceAt(start) == piece {
			continue
		} else if slim.Connected(start, piece.Inside) {
			return line, false
		}
		for i := 0; i < len(points); i += 1 + len(points)/(2*mostTried) {
			outer, _ := slim.NearestConnected(start, points[i])
			inner, _ := slim.NearestConnected(piece.Inside, outer)
			body := inner.Sub(outer).Unit().Scale(slim.Radius())
			outer, inner = outer.Add(body), inner.Sub(body)
			score := inner.Dist(outer) + s.Bare.Tolerance()
			if c := s.ColliderNear(outer.Lerp(inner, 0.5)); c != nil {
				score /= s.Oddity(c)
			}
			if score < least*0.999 {
				line, least, ok = geom.Segment{A: outer, B: inner}, score, true
			}
		}
	}
	return line, ok
}

// hairline is the width under which a gap is a flaw in a wall, and was never meant as a way.
func (s *Survey) hairline() float64 { return min(s.Stride()/6, s.Space.Radius()) }

// Odd is the least Oddity of a collider that is more than a piece of the walls.
const Odd = 3

var wallName = regexp.MustCompile(`(?i)wall|fence|colli|solid|block|bound|border|cliff|water`)

// Oddity says how well a collider would explain that a way is shut: 1 for the level's common walls, and more
// for an object, the more so if it has a name of its own. Of like objects, the one that was placed last leads.
func (s *Survey) Oddity(c *scenario.Collider) float64 {
	if s.oddities != nil {
		return s.oddities[c]
	}
	bulk, bulkiest, lastID := map[string]float64{}, "", 1
	for _, other := range s.colliders {
		bulk[other.Object.Layer] += other.Shape.Bounds().Diagonal()
		id, _ := strconv.Atoi(path.Base(other.Object.ID))
		lastID = max(lastID, id)
	}
	for _, layer := range slices.Sorted(maps.Keys(bulk)) {
		if bulk[layer] > bulk[bulkiest] {
			bulkiest = layer
		}
	}
	s.oddities = map[*scenario.Collider]float64{}
	for _, other := range s.colliders {
		oddity, label := 1.0, other.Name+other.Object.Class+string(other.Kind)
		switch id, _ := strconv.Atoi(path.Base(other.Object.ID)); {
		case label != "" && !wallName.MatchString(label):
			oddity = 2*Odd + float64(id)/float64(lastID)
		case other.Object.Layer != bulkiest && !wallName.MatchString(label+other.Object.Layer):
			oddity = Odd
		case other.Object.ID != "":
			oddity = 2 + float64(id)/float64(2*lastID)
		}
		s.oddities[other] = oddity
	}
	return s.oddities[c]
}
