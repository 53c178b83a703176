package survey

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/design"
)

const (
	// Paint is judged at so many points of a piece.
	paintSamples = 48
	// A piece is open if this share of its outer outline is the edge of the map. The
	// void in a corner has about a half, and a room with a door in the edge a twentieth.
	openShare = 0.2
	// The void may hold a stray object for so many within the walls.
	strayRatio = 4
	// A pen has as much wall inside as outside. A dungeon has this much more, at the least.
	moreWall = 1.25
)

// markVoid finds the pieces that lie outside the level. --from has no say in it, but the entries have: where one comes in from elsewhere.
func (s *Survey) markVoid(entries []geom.Vec) error {
	var inhabited []*Piece
	starts, _ := s.ownStarts()
	for _, at := range entries {
		starts = append(starts, Start{Given: at})
	}
	for _, start := range starts {
		if at, ok := s.Bare.Nearest(start.Given); ok {
			if stand, ok := s.Space.Nearest(at); ok && s.Bare.Clear(at, stand) {
				inhabited = append(inhabited, s.PieceAt(stand))
			}
		}
	}
	s.markUnpainted(inhabited)
	if s.Deck != "" {
		return nil // All of a deck was laid to be walked on.
	}
	return s.markOutsideTheWalls(inhabited)
}

// markUnpainted takes ground with no tiles for void, unless the level itself is played on such ground.
func (s *Survey) markUnpainted(inhabited []*Piece) {
	paint := design.Of(s.Scenario).Paint
	if paint == nil {
		return
	}
	var blank []*Piece
	var painted, blankAndWalled float64
	for _, piece := range s.Pieces {
		points := piece.samples(paintSamples)
		if hits := len(slices.DeleteFunc(slices.Clone(points), func(p geom.Vec) bool { return !paint.Painted(p) })); 2*hits >= len(points) {
			painted += piece.Area
		} else if blank = append(blank, piece); slices.Contains(inhabited, piece) {
			return
		} else if len(inhabited) == 0 && !s.isOpen(piece) {
			blankAndWalled += piece.Area
		}
	}
	// A few painted tiles are ornaments on ground that the game draws by other means.
	if painted == 0 || painted < blankAndWalled/strayRatio {
		return
	}
	for _, piece := range blank {
		piece.Void = len(piece.Places) == 0 || s.isOpen(piece)
	}
}

// Unpainted estimates the area that the starts reach though it has no ground tiles, and gives a point of it.
func (s *Survey) Unpainted() (area float64, at geom.Vec) {
	// A share of the ground then has a standard error of under 2 points.
	const samples = 800
	if design.Of(s.Scenario).Paint == nil {
		return 0, at
	}
	_, reached := s.Areas()
	for _, piece := range slices.Backward(s.Pieces) {
		if !piece.Reached {
			continue
		}
		points := piece.samples(int(samples * piece.Area / reached))
		if blank := slices.DeleteFunc(slices.Clone(points), design.Of(s.Scenario).Paint.Painted); len(blank) > 0 {
			area, at = area+piece.Area*float64(len(blank))/float64(len(points)), blank[len(blank)/2]
		}
	}
	return area, at
}

// markOutsideTheWalls is for a level that is walled in: ground that is open to
// the edge of the map, and holds next to nothing, is then outside it.
func (s *Survey) markOutsideTheWalls(inhabited []*Piece) error {
	var open, walled []*Piece
	for _, piece := range s.Pieces {
		switch {
		case piece.Void || piece.Sliver || len(s.Pieces) == 1:
		case s.isOpen(piece):
			open = append(open, piece)
		default:
			walled = append(walled, piece)
		}
	}
	if len(open) == 0 || len(walled) == 0 || slices.ContainsFunc(open, func(p *Piece) bool { return slices.Contains(inhabited, p) }) {
		return nil
	}
	// With no start to tell, the level is on the side that has more ground, or more wall.
	if len(inhabited) == 0 && walled[0].Area < open[0].Area && s.wallLength(walled[0]) <= moreWall*s.wallLength(open[0]) {
		return nil
	}
	within := 0
	for _, piece := range walled {
		within += s.contents(piece)
	}
	for _, piece := range open {
		piece.Void = s.contents(piece) <= within/strayRatio
	}
	// A door is a way that was meant, though this body doesn't fit. A crack in the wall is none.
	home := walled[0]
	if len(inhabited) > 0 {
		home = inhabited[0]
	}
	open = slices.DeleteFunc(open, func(p *Piece) bool { return !p.Void || !s.Bare.Connected(home.Inside, p.Inside) })
	if len(open) == 0 {
		return nil
	}
	ways, err := s.Clearance(s.Bare).Ways([]geom.Vec{home.Inside}, s.Space)
	if err != nil {
		return err
	}
	for _, piece := range open {
		neck, _ := ways.Narrowest(piece.Inside)
		piece.Void = neck.Len() < max(s.Stride(), s.Space.Radius())/2
	}
	return nil
}

// edgeLength is how much of a piece's outer outline is the bounds or the floor's edge.
func (s *Survey) edgeLength(piece *Piece) (edge, all float64) {
	bounds, floored := s.Scenario.Bounds, len(s.Scenario.Floor) > 0
	for side := range sidesOf(piece.Rings[0]) {
		all += side.Len()
		middle, beyond := s.probe(side)
		if !bounds.Contains(beyond) {
			edge += side.Len()
		} else if floored {
			if hit, ok := s.Bare.Raycast(middle, beyond); ok && s.colliders[hit.Collider] == nil {
				edge += side.Len()
			}
		}
	}
	return edge, all
}

// probe returns the middle of a side of a piece, and a point just within what bounds the piece there.
func (s *Survey) probe(side geom.Segment) (middle, beyond geom.Vec) {
	middle = side.A.Lerp(side.B, 0.5)
	reach := RadiusSlack*s.Space.Radius() + 100*s.Space.Tolerance()
	return middle, middle.Sub(side.B.Sub(side.A).Perp().Unit().Scale(reach))
}

func (s *Survey) isOpen(piece *Piece) bool {
	edge, all := s.edgeLength(piece)
	return edge >= openShare*all
}

// wallLength is how much of a piece's outline runs along obstacles, as it would be without a body.
func (s *Survey) wallLength(piece *Piece) float64 {
	edge, _ := s.edgeLength(piece)
	// A ring round an obstacle has grown by a circle, and one round a square room has shrunk by 8 radii.
	length := piece.perimeter - edge - 2*math.Pi*s.Space.Radius()*float64(len(piece.Rings)-1)
	if edge == 0 {
		length += 8 * s.Space.Radius()
	}
	return length
}

// contents counts what a designer has put on a piece: places, goals, the ends of
// links, and obstacles that stand free and enclose no other ground.
func (s *Survey) contents(piece *Piece) int {
	count := len(piece.Places)
	var ends []geom.Vec
	for _, trip := range s.Scenario.Trips {
		ends = append(ends, trip.To)
	}
	for _, group := range s.Scenario.Groups {
		ends = append(ends, group.To)
	}
	for _, link := range s.Scenario.Links {
		ends = append(ends, link.From, link.To)
	}
	for _, end := range ends {
		if piece.Bounds.Contains(end) && s.PieceAt(end) == piece {
			count++
		}
	}
	for _, ring := range piece.Rings[1:] {
		box := geom.BoundsOf(ring...)
		if !slices.ContainsFunc(s.Pieces, func(other *Piece) bool { return other != piece && box.Union(other.Bounds) == box }) {
			count++
		}
	}
	return count
}

// largest returns the largest piece of the level, or nil if nothing is walkable.
func (s *Survey) largest() *Piece {
	if len(s.Pieces) == 0 {
		return nil
	}
	rank := func(p *Piece) int {
		if p.InLevel() {
			return 1
		}
		return 0
	}
	return slices.MaxFunc(s.Pieces, func(a, b *Piece) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Area, b.Area)) })
}
