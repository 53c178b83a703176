// Package site is the inside of a collider.Space: what the navmesh needs of
// one, without its being promised to users.
package site

import (
	"iter"
	"sync"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/paged"
)

// A Site is a mesh with its terrain and links. It is not generic, or every package that
// sees one would compile all the mesh's methods again: what takes an ID is in [Items].
type Site struct {
	*mesh.Mesh
	Source
	// Labels holds the terrain of each label, and of open ground at 0. Regions of one terrain share a label.
	Labels paged.Array[Terrain]

	// On is the sheet that the space's own points are on. The sites of a space's decks differ in nothing else.
	On int32

	*Reach
}

// A Reach is what is worked out, once, of which islands lead to which.
type Reach struct {
	linked sync.Once
	reach  reachability
}

// A Joint is a seam in world units, with its two sheets. Its deck lies toward the Perp of B − A.
type Joint struct {
	geom.Segment
	Deck, Onto int32
}

// A Source is the version of a world that a site was made from.
type Source interface {
	// AppendSheetsNear appends the ground's sheet, and those of the decks whose bounds meet a box in world units.
	AppendSheetsNear(dst []int32, box geom.Rect) []int32
	// AppendJoints appends the seams of all decks.
	AppendJoints(dst []Joint) []Joint
	// NearsASeam is false if a line on the lattice keeps well clear of every seam, on whatever sheet.
	NearsASeam(line geom.Segment) bool
	// LinkEnds yields the two faces of each direction of each link.
	LinkEnds() iter.Seq2[int32, int32]
	// Repriced yields each label that both versions use, with different terrain, and boxes
	// that between them hold its faces in this one. Those need not differ in the mesh.
	Repriced(since *Site) iter.Seq2[int32, lattice.Box]
	// RegionKinds lists each kind of region, and open ground, with its least cost.
	// LinkKinds does so for links. Both are sorted, shared, and cheap to ask for.
	RegionKinds() []Terrain
	LinkKinds() []Terrain
	// AppendRegionCover appends a few boxes, in world units, that hold the shapes of all regions.
	AppendRegionCover(dst []geom.Rect) []geom.Rect
}

// Items is what is asked of a site's world by ID, the world's handle type.
type Items[ID comparable] interface {
	// SheetOf returns the number of a deck's sheet: 0 for the zero ID, and under 0 if there is no such deck. DeckOf is its inverse.
	SheetOf(deck ID) int32
	DeckOf(sheet int32) ID
	// Approaches replaces dst with the stretches of wall that touch a collider.
	Approaches(dst []mesh.Stretch, collider ID) []mesh.Stretch
	// Strokes returns, for reading only, those of a collider, whether or not the mover passes it.
	Strokes(collider ID) []contour.Stroke
	// AppendLink appends each direction of a link between each two spots that its
	// ends stand on: none if one is blocked, or the link is not in this version.
	AppendLink(dst []Link[ID], link ID) []Link[ID]
	// ChangedLinks yields once each link that was added, removed or changed since
	// another version, or every link if that is nil. The order is the same on every
	// peer. Between versions of one world the time goes by the edits.
	ChangedLinks(since *Site) iter.Seq[ID]
}

// Terrain is the kind of a region and the cost of a unit of length in it.
type Terrain struct {
	Kind string
	Cost float64
}

// Terrain returns, for reading only, the terrain of the faces with some label.
func (s *Site) Terrain(region int32) *Terrain { return s.Labels.At(region) }

// A Link leads one way. From, To and Price are in world units.
type Link[ID comparable] struct {
	ID          ID
	Kind        string
	From, To    geom.Vec
	Entry, Exit mesh.Spot
	Price       float64
}

// A Holder, embedded in a public type, lets Of, ItemsOf and nothing else reach inside it.
type Holder[ID comparable] struct {
	site  *Site
	items Items[ID]
}

// Hold wraps a site and its items.
func Hold[ID comparable](s *Site, items Items[ID]) Holder[ID] { return Holder[ID]{s, items} }

func (h Holder[ID]) held() Holder[ID] { return h }

// Of returns the site of whatever embeds a Holder.
func Of[ID comparable](holder interface{ held() Holder[ID] }) *Site { return holder.held().site }

// ItemsOf returns the items of whatever embeds a Holder.
func ItemsOf[ID comparable](holder interface{ held() Holder[ID] }) Items[ID] {
	return holder.held().items
}

// Reaches reports whether links lead from one island to another. The first call
// that needs them looks at every link.
func (s *Site) Reaches(from, to int32) bool {
	if from == to {
		return true
	}
	s.linked.Do(func() {
		var arcs []arc
		for entry, exit := range s.LinkEnds() {
			if a := (arc{s.Island(entry), s.Island(exit)}); a.from != a.to {
				arcs = append(arcs, a)
			}
		}
		s.reach = newReachability(arcs)
	})
	return s.reach.leads(from, to)
}
