package collider

import (
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/site"
)

func (s source) AppendJoints(dst []site.Joint) []site.Joint {
	world := s.space.snapshot
	for it := range world.tables[deckRole].all {
		for i, seam := range it.deck.seams {
			line := geom.Segment{A: world.frame.Out(seam.A), B: world.frame.Out(seam.B)}
			dst = append(dst, site.Joint{Segment: line, Deck: it.sheet, Onto: world.sheetOf(it.deck.Seams[i].Onto)})
		}
	}
	return dst
}
