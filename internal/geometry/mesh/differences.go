package mesh

import (
	"iter"
	"slices"

	"github.com/gridless/gridless/internal/paged"
)

// Differences yields each face of either mesh that the other does not have under
// that number with the same points, twins and region. With the face comes the
// mesh that has it; a number that both use differently comes twice, earlier
// first. Islands and flags are no difference. Pages that the two share are
// skipped, so between versions of one mesh the time goes by the edits.
func (m *Mesh) Differences(earlier *Mesh) iter.Seq2[*Mesh, int32] {
	return func(yield func(*Mesh, int32) bool) {
		// A face never changes its region but by being installed anew, which writes its edges.
		for first := range m.edges.Book.Unshared(&earlier.edges.Book) {
			for _, pair := range [2][2]*Mesh{{earlier, m}, {m, earlier}} {
				one, other := pair[0], pair[1]
				for face := first; face < min(first+paged.PageSize, one.end); face += max(1, int32(one.Edge(face).Sides)) {
					if one.Edge(face).Sides > 0 && !one.sameFace(other, face) && !yield(one, face) {
						return
					}
				}
			}
		}
	}
}

// IsFace reports whether a number, any number, names a face.
func (m *Mesh) IsFace(face int32) bool {
	return face >= 0 && face < m.end && m.Edge(face).Sides > 0 && m.Edge(face).Index == 0
}

func (m *Mesh) sameFace(other *Mesh, face int32) bool {
	return other.IsFace(face) && m.Region(face) == other.Region(face) && m.Sheet(face) == other.Sheet(face) &&
		slices.EqualFunc(m.Sides(face), other.Sides(face), func(a, b Edge) bool { return a.From == b.From && a.Twin == b.Twin })
}

// SameShape reports whether both meshes have a face under that number with the same points and region.
func (m *Mesh) SameShape(other *Mesh, face int32) bool {
	return m.IsFace(face) && other.IsFace(face) && m.Region(face) == other.Region(face) && m.Sheet(face) == other.Sheet(face) &&
		slices.EqualFunc(m.Sides(face), other.Sides(face), func(a, b Edge) bool { return a.From == b.From })
}
