package collider

import (
	"cmp"
	"slices"

	"github.com/gridless/gridless/internal/geometry/lattice"
)

// Where shapes share a border, rounding could let one peek out from under another.
// So each wears a thicker skin than those under it: regions by their age, and
// colliders over them all.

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

// byHeight orders regions from the lowest up, and then colliders.
func byHeight(a, b *item) int { return cmp.Or(cmp.Compare(b.id.role, a.id.role), byAge(a, b)) }

// depthOf counts the regions stacked under an item along a shared border.
func (w *World) depthOf(it *item) (depth int32) {
	most := int32(deepest(it.id.role))
	if most == 0 {
		return 0
	}
	// Over a single region a collider's plain skin is enough, so that counts as none.
	w.about(it, regionRole, func(under *item) bool {
		if under.depth >= depth && (under.depth > 0 || it.id.role == regionRole) && w.mustHide(it, under) {
			depth = under.depth + 1
		}
		return depth < most
	})
	return min(depth, most)
}

// restack mends the depths of the items over some that came or went, so that
// no depth depends on the order of the edits.
func (w *World) restack(changed ...*item) {
	var pending []*item
	addThoseOver := func(under *item) {
		add := func(over *item) bool {
			if w.mustHide(over, under) {
				if i, listed := slices.BinarySearchFunc(pending, over, byHeight); !listed {
					pending = slices.Insert(pending, i, over)
				}
			}
			return true
		}
		if under.id.role == regionRole {
			if w.about(under, regionRole, add); under.depth > 0 {
				w.about(under, colliderRole, add)
			}
		}
	}
	for _, it := range changed {
		addThoseOver(it)
	}
	for len(pending) > 0 {
		it := pending[0]
		if pending = pending[1:]; w.depthOf(it) != it.depth {
			moved := &item{id: it.id, region: it.region, digest: it.digest, bounds: it.bounds, figure: it.figure, thin: it.thin}
			w.takeOut(it)
			w.putIn(moved)
			addThoseOver(it)
			addThoseOver(moved)
		}
	}
}

func (w *World) about(it *item, role role, visit func(*item) bool) {
	w.trees[role].search(it.bounds.Grow(w.tolerance()), visit)
}

// mustHide reports whether one item shares a border with another under it. Regions
// of one terrain need not hide each other, so a road laid in pieces is no stack.
func (w *World) mustHide(over, under *item) bool {
	return byHeight(under, over) < 0 && over.terrain() != under.terrain() &&
		over.figure.RunsAlong(w.frame.RectIn(over.bounds), &under.figure, w.frame.RectIn(under.bounds))
}
