package survey

import (
	"regexp"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

var (
	scriptClass = regexp.MustCompile(`(?i)event|trigger|script|\binit\b`)
	exitName    = regexp.MustCompile(`(?i)^\W*(teleport|warp|portal|exit|enter|go)([^a-z]|$)`)
)

// isScript reports whether a place looks like a piece of the game's logic, and not like a way out.
func (p *Place) isScript() bool {
	return !p.isWarp && scriptClass.MatchString(p.Object.Class+" "+p.Object.Layer) && !exitName.MatchString(p.Name)
}

// markParked finds the scripts that lie where nobody is meant to walk, and the objects that
// were never given a position: those in a wall at the editor's (0, 0).
func (s *Survey) markParked() {
	editor := s.Scenario.Editor
	if editor == nil {
		return
	}
	backdrops := map[*Piece]bool{}
	for _, piece := range s.Pieces {
		backdrops[piece] = len(piece.Places) > 0 && piece.CutOff() && s.IsBackdrop(piece)
	}
	for _, p := range s.Places {
		walledIn := p.Buried && p.Piece == nil
		aside := walledIn || p.Piece != nil && p.Piece.Void || backdrops[p.Piece]
		p.Parked = !p.Reached && !p.Opens && !s.IsStart(p) && (aside && p.isScript() || walledIn && editor.Locate(p.At).Pixel == geom.Vec{})
	}
}

// IsBackdrop reports whether a piece may well be scenery, such as a room's back wall: it is a strip
// along the edge of the map, is the lesser part of the level, and has no place on it but scripts.
func (s *Survey) IsBackdrop(piece *Piece) bool {
	size := piece.Bounds.Size()
	return s.Scenario.Editor != nil && min(size.X, size.Y) <= 3*s.Stride() && !slices.ContainsFunc(piece.Places, func(p *Place) bool { return !p.isScript() }) &&
		s.isLesser(piece) && s.isOpen(piece)
}

func (s *Survey) isLesser(piece *Piece) bool {
	_, reached := s.Areas()
	return piece.Area < reached
}

// IsOutlined reports whether a piece may well be an obstacle that was drawn as a line, as a
// lake often is: it is empty, small, and bounded by one polyline and the edge of the map alone.
func (s *Survey) IsOutlined(piece *Piece) bool {
	const mostShare = 0.25
	if level, _ := s.Areas(); s.Scenario.Editor == nil || len(piece.Places) > 0 || len(piece.Rings) > 1 || piece.Area > mostShare*level || !s.isLesser(piece) {
		return false
	}
	var line *scenario.Collider
	for side := range sidesOf(piece.Rings[0]) {
		middle, beyond := s.probe(side)
		hit, blocked := s.Bare.Raycast(middle, beyond)
		c := s.colliders[hit.Collider]
		if !blocked || c == nil || !s.Scenario.Bounds.Contains(beyond) {
			continue
		}
		if part := c.Shape.Parts()[0]; part.Form != collider.WallForm || part.Radius > 0 || line != nil && line != c {
			return false
		}
		line = c
	}
	return line != nil
}
