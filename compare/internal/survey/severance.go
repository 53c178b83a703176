package survey

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

// A Severance is the widest ways from the starts, laid over the pieces that the body leaves of the ground.
type Severance struct {
	*Ways
	survey *Survey
	// pieces holds the piece that lies in a room, if any does. There is never more than one.
	pieces map[int]*Piece
}

// Severance works out the widest ways from the starts.
func (s *Survey) Severance() (*Severance, error) {
	ways, err := s.Clearance(s.Bare).Ways(s.footholds, s.Space)
	if err != nil {
		return nil, err
	}
	v := &Severance{ways, s, map[int]*Piece{}}
	for _, piece := range s.Pieces {
		for _, face := range piece.Faces {
			_, centroid := areaOf(face)
			v.pieces[ways.rooms.at(centroid)] = piece
		}
	}
	return v, nil
}

// GapBefore returns the gap that keeps the body from a point: on the widest way there, the
// narrowest since the last other piece of the level. It is false if no gap is to blame.
func (v *Severance) GapBefore(p geom.Vec) (Gap, bool) {
	own := v.survey.PieceAt(p)
	tooNarrow := func(neck Neck) bool { return neck.Fits() < v.survey.Space.Radius() }
	neck, found := v.narrowestBack(p, func(room int, narrowest Neck) bool {
		piece := v.pieces[room]
		return piece != nil && piece != own && piece.InLevel() && !v.survey.isNook(piece) && tooNarrow(narrowest)
	})
	if !found || !tooNarrow(neck) {
		return Gap{}, false
	}
	return v.Gap(neck), true
}

// isNook reports whether a piece is only where a passage widens, with room for a few bodies.
func (s *Survey) isNook(piece *Piece) bool {
	body := max(2*s.Space.Radius(), s.Stride())
	return !piece.Reached && len(piece.Places) == 0 && piece.Area < 4*body*body
}

// Ground behind a neck matters if it has room for so many squares of the neck's width, and is this share of the level.
const (
	roomyFactor = 6
	roomyShare  = 0.005
)

// Bottlenecks returns the neck that limits the body which is to get everywhere, and
// the one that limits the body which is to get to every place; nil where none does.
// Everywhere is every place, and all the level's ground that is more than a nook, as
// far as a start leads there without a body.
func (v *Severance) Bottlenecks() (everywhere, places *Neck) {
	narrow := func(limit **Neck, neck Neck) {
		if *limit == nil || neck.Len() < (*limit).Len() {
			*limit = &neck
		}
	}
	for _, place := range v.survey.Places {
		if neck, ok := v.Narrowest(place.approach); ok && place.Matters && (place.Piece == nil || !place.Piece.Void) {
			narrow(&places, neck)
		}
	}
	everywhere = places
	level, _ := v.survey.Areas()
	behind := map[int]float64{}
	for i := len(v.order) - 1; i >= 0; i-- {
		room := v.order[i]
		if piece := v.pieces[room]; piece == nil || !piece.Void {
			behind[room] += v.rooms.all[room].area
		}
		d := v.entry[room]
		if d.from == room {
			continue
		}
		behind[d.from] += behind[room]
		if d.neck != nil && behind[room] >= max(roomyFactor*math.Pow(max(d.neck.Len(), v.survey.Stride()), 2), roomyShare*level) {
			narrow(&everywhere, *d.neck)
		}
	}
	return everywhere, places
}

// Barrier returns the shortest line found from ground that a start reaches to a piece, both without a body.
// An object of its own, such as a door, goes before a plain wall. It is false if the two are the same ground.
func (s *Survey) Barrier(piece *Piece) (line geom.Segment, ok bool) {
	const mostTried, mostStarts, objectBonus = 200, 4, 0.4
	var points []geom.Vec
	step := max(piece.perimeter/mostTried, s.Stride()/2)
	for side := range sidesOf(piece.Rings[0]) {
		points = append(points, side.A.Lerp(side.B, 0.5))
		for along := 0.0; along < side.Len(); along += step {
			points = append(points, side.A.Lerp(side.B, along/side.Len()))
		}
	}
	least := math.Inf(1)
	for _, start := range s.footholds[:min(len(s.footholds), mostStarts)] {
		if s.Bare.Connected(start, piece.Inside) {
			return line, false
		}
		for i := 0; i < len(points); i += 1 + len(points)/(2*mostTried) {
			outer, _ := s.Bare.NearestConnected(start, points[i])
			inner, _ := s.Bare.NearestConnected(piece.Inside, outer)
			score := inner.Dist(outer)
			if c := s.ColliderNear(outer.Lerp(inner, 0.5)); c != nil && (c.Role == scenario.Destination || c.Kind != "" || c.Object.ID != "") {
				score *= objectBonus
			}
			if score < least-10*s.Bare.Tolerance() {
				line, least, ok = geom.Segment{A: outer, B: inner}, score, true
			}
		}
	}
	return line, ok
}
