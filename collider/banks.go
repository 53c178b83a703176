package collider

import (
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/bvh"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/overlay"
)

// A bank is where ground that a mover may use meets ground that it may not. Which
// stretches of the regions' borders are banks is known only once they are laid over
// each other, so that comes first, in a mesh of its own that follows edits as any
// does. Each of its walls then counts as a wall of no width, grown by the radius.

// bankSkin outweighs the skins of three stacked regions, so that usable ones that
// touch only at a point stay parted.
const bankSkin = 2 * lattice.Skin

// bankOutline is the [mesh.Outliner] of the banks.
func (g *ground) bankOutline(window *bvh.Tree) (mesh.Outline, error) {
	d := g.newDrawing(window)
	// The rim lies halfway to the guard: clear of the bounds, and of where shapes are cut off.
	d.addRim(lattice.Around(g.frame.Bounds.Grow(lattice.GuardMargin/2)).Rect(), nil)
	d.addRegions()
	return d.unite(func(windings []overlay.Winding) int32 { return min(d.label(windings), 0) })
}

// addBanks draws the band about each chain of banks that comes near the window.
func (d *drawing) addBanks() {
	if d.banks == nil {
		return
	}
	parts := []geom.Rect{d.view}
	if d.window != nil {
		parts = d.window.Leaves
	}
	var near []int32
	for _, part := range parts {
		d.banks.WallsIn(lattice.Around(part.Grow(contour.Reach(d.growth(), bankSkin)+lattice.Skin)), func(wall int32) { near = append(near, wall) })
	}
	slices.Sort(near)
	// A wall's corners depend on its neighbours, so a chain runs one wall further each way.
	var walls, drawn mesh.Set
	for _, wall := range near {
		walls.Add(d.banks.WallBefore(wall))
		walls.Add(wall)
		walls.Add(d.banks.WallAfter(wall))
	}
	for _, loops := range []bool{false, true} {
		for _, first := range walls.List {
			if drawn.Has(first) || !loops && walls.Has(d.banks.WallBefore(first)) {
				continue
			}
			d.ring = d.ring[:0]
			wall := first
			for ; walls.Has(wall) && drawn.Add(wall); wall = d.banks.WallAfter(wall) {
				d.ring = append(d.ring, d.bankVertex(wall))
			}
			if loops {
				d.addBand()
				slices.Reverse(d.ring)
			} else {
				d.ring = append(d.ring, d.bankVertex(wall))
				for i := len(d.ring) - 2; i > 0; i-- {
					d.ring = append(d.ring, d.ring[i])
				}
			}
			d.addBand()
		}
	}
}

func (d *drawing) addBand() {
	d.addStroke(&contour.Stroke{Ring: d.ring}, d.growth(), bankSkin, solidLayer)
}

func (d *drawing) bankVertex(wall int32) contour.Vertex {
	v := contour.Vertex{At: d.banks.Edge(wall).From.Vec()}
	// With the longest mitre of the bank's own skin, a given point must stay within the tolerance.
	// One of a region of no width would not tell its sides apart.
	if given, thin := d.banks.Given(wall); given != nil && !thin && d.frame.In(*given).Dist(v.At) <= bankSkin {
		v.Given = given
	}
	return v
}

// changedBankWalls visits the walls that one version of the banks has and the other
// lacks, and their neighbours, whose bands end differently.
func changedBankWalls(now, before *mesh.Mesh, visit func(geom.Segment)) {
	type wall struct {
		banks *mesh.Mesh
		edge  int32
	}
	var walls []wall
	versions := map[geom.Segment]int{}
	for banks, face := range now.Differences(before) {
		for i, edge := range banks.Sides(face) {
			if e := face + int32(i); edge.Twin == mesh.None {
				walls = append(walls, wall{banks, e})
				versions[banks.Segment(e)]++
			}
		}
	}
	visited := map[geom.Segment]bool{}
	for _, w := range walls {
		if versions[w.banks.Segment(w.edge)] > 1 {
			continue
		}
		for _, e := range [3]int32{w.banks.WallBefore(w.edge), w.edge, w.banks.WallAfter(w.edge)} {
			if s := w.banks.Segment(e); !visited[s] {
				visited[s] = true
				visit(s)
			}
		}
	}
}
