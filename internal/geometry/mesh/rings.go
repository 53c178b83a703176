package mesh

import "github.com/gridless/gridless/internal/paged"

// Rings are a mesh's half-edges, for a search that can't spare a load.
type Rings struct{ pages paged.Pages[Edge] }

// Rings returns the half-edges, for reading only.
func (m *Mesh) Rings() Rings { return Rings{m.edges.Pages()} }

// Around returns the sides of a half-edge's face, and its place among them.
func (r Rings) Around(e int32) (sides []Edge, index int) {
	page := r.pages[e>>8]
	edge := &page[uint8(e)]
	return page[uint8(e)-edge.Index:][:edge.Sides], int(edge.Index)
}

// Around takes a page's size for granted.
const _ = uint8(paged.PageSize-1) + uint8(256-paged.PageSize)

// After returns the place that follows one among a face's sides. It has no branch to mispredict.
func After(i int, sides []Edge) int { return (i + 1) & ((i + 1 - len(sides)) >> 63) }

// Before returns the place that comes before one.
func Before(i int, sides []Edge) int { return i - 1 + len(sides)&((i-1)>>63) }
