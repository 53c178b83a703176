package collider

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// Where shapes share a border, rounding could let one peek out from under another.
// So each wears a thicker skin than those under it: regions by their age, and
// colliders over them all. Where a collider's can't be thick enough, the regions' is erased.

// A stacking is how an item lies among the regions under it. It does not depend on the order of the edits.
type stacking struct {
	// depth counts those that are stacked under it along a shared border.
	depth int32
	// over is, for a tile, the serial of the latest that is unlike it and may overlap it.
	over uint64
}

const (
	maxDepth = 32
	// maxColliderDepth keeps a collider's longest mitre, of two skins, and what
	// straightening a path adds, within the tolerance.
	maxColliderDepth = 4
	// blur is how far from a region's true border a walk along it may seem to be: the
	// tolerance, and the mitre of the thickest skin. It is the same in every world, so
	// that no edit changes a cost far away.
	blur = lattice.Tolerance + 2*(lattice.Skin/2+2*maxDepth)
)

func deepest(role role) uint8 {
	return [roles]uint8{colliderRole: maxColliderDepth, regionRole: maxDepth}[role]
}

// skinAt grows by 2 a level, which two roundings can't make up.
func skinAt(depth int32) float64 { return float64(lattice.Skin/2 + 2*depth) }

func (it *item) skin() float64 {
	if it.id.role == colliderRole {
		return max(lattice.Skin, skinAt(it.depth))
	}
	return skinAt(it.depth)
}

// height orders regions from the lowest up, and then colliders.
func (it *item) height() uint64 {
	if it.id.role == colliderRole {
		return math.MaxUint64
	}
	return it.id.serial
}

// isDeep reports whether a region's skin is too thick for a collider's to hide.
func (it *item) isDeep() bool { return it.depth >= maxColliderDepth }

// stackReach bounds, in world units, how far apart two items can be whose skins meet.
func (b *basis) stackReach() float64 { return float64(2 * blur * b.frame.Step) }

// tileOf returns the box that some strokes are, or else the zero box.
func tileOf(strokes []contour.Stroke) (tile lattice.Box) {
	if len(strokes) != 1 || strokes[0].Pen > 0 || strokes[0].Thin || len(strokes[0].Ring) != 4 {
		return tile
	}
	r := contour.Bounds(strokes[0].Ring)
	corners := r.Corners()
	if min(r.Size().X, r.Size().Y) < 4*blur || slices.ContainsFunc(strokes[0].Ring, func(v contour.Vertex) bool { return !slices.Contains(corners[:], v.At) }) {
		return tile
	}
	return lattice.BoxOf(lattice.Round(r.Min), lattice.Round(r.Max))
}

func (it *item) isTile() bool { return it.tile != lattice.Box{} }

func (it *item) skinned() lattice.Box { return it.tile.Grow(int32(it.skin())) }

func (w *World) stackingOf(it *item) (s stacking) {
	most := int32(deepest(it.id.role))
	if most == 0 {
		return s
	}
	w.about(it, regionRole, func(under *item) bool {
		// Over a single region a collider's plain skin is enough, so that counts as none.
		if s.depth < most && under.depth >= s.depth && (under.depth > 0 || it.id.role == regionRole) && w.mustHide(it, under) {
			s.depth = min(under.depth+1, most)
		}
		if liesOver(it, under) {
			s.over = max(s.over, under.id.serial)
		}
		return true
	})
	return s
}

// restack mends the stacking of the items over a region that went and one that came. Either may be nil.
func (w *World) restack(gone, comes *item) {
	var pending []*item
	queued, sorted := map[ID]bool{}, true
	addThoseOver := func(under *item) {
		add := func(over *item) bool {
			if !queued[over.id] && (liesOver(over, under) && over.over <= under.id.serial || w.mustHide(over, under)) {
				queued[over.id], sorted = true, false
				pending = append(pending, over)
			}
			return true
		}
		if under == nil || under.id.role != regionRole {
			return
		}
		if under.id.serial>>tagBits < w.made {
			w.about(under, regionRole, add)
		}
		if under.depth > 0 {
			w.about(under, colliderRole, add)
		}
	}
	addThoseOver(gone)
	addThoseOver(comes)
	for len(pending) > 0 {
		if !sorted {
			slices.SortFunc(pending, func(a, b *item) int { return cmp.Compare(a.height(), b.height()) })
			sorted = true
		}
		it := pending[0]
		pending = pending[1:]
		stacking := w.stackingOf(it)
		if stacking == it.stacking {
			continue
		}
		moved := it.restacked(stacking)
		w.takeOut(it)
		w.file(moved)
		if moved.depth != it.depth {
			addThoseOver(it)
			addThoseOver(moved)
		}
	}
}

func (w *World) about(it *item, role role, visit func(*item) bool) {
	w.trees[role].search(it.bounds.Grow(w.stackReach()), visit)
}

// isUnlikeUnder reports whether a region lies lower than an item, and is of another terrain.
func isUnlikeUnder(under, over *item) bool {
	return under.sheet == over.sheet && under.height() < over.height() && under.label != over.label
}

// liesOver reports whether an item is a tile that must be drawn over a region near it.
func liesOver(it, under *item) bool {
	return it.isTile() && isUnlikeUnder(under, it) && (!under.isTile() || under.tile.Overlaps(it.tile))
}

// mustHide reports whether one item shares a border with another under it. Regions
// of one terrain need not hide each other, so a road laid in pieces is no stack.
func (w *World) mustHide(over, under *item) bool {
	if !isUnlikeUnder(under, over) || over.isTile() && under.isTile() && !over.tile.Overlaps(under.tile) {
		return false
	}
	for range over.figure.SharedWith(w.frame.RectIn(over.bounds), &under.figure, w.frame.RectIn(under.bounds)) {
		return true
	}
	return false
}
