package sectors

import (
	"errors"
	"fmt"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/wire"
	"github.com/gridless/gridless/navmesh/internal/links"
)

// Write saves what depends on the history of edits: the tree and the potentials.
// The rest is a function of those and the mesh.
func (ix *Index) Write(w *wire.Writer) {
	w.Int32(ix.cells.At(0).side)
	var splits []uint8
	var walk func(index int32)
	walk = func(index int32) {
		children := ix.cells.At(index).children
		splits = append(splits, uint8(min(children, 1)))
		for child := int32(0); child < 4 && children != 0; child++ {
			walk(children + child)
		}
	}
	walk(0)
	wire.PutSlice(w, splits)
	w.Int32(ix.worn)
	w.Int32(ix.oldest)
	var potentials []float64
	for _, id := range ix.listNodes() {
		potentials = append(potentials, ix.potentials.At(id)[:]...)
	}
	wire.PutSlice(w, potentials)
}

// Read returns an index that was saved for a site, or nil after a failure of the
// reader. Each sector's graph and table are filled when a query first needs them.
func Read(r *wire.Reader, site *links.Site, table *links.Table) *Index {
	ix := &Index{site: site, links: table, cellCount: 1, leaves: 1}
	corner, span := extentOf(site.Mesh)
	side, splits := r.Int32(), wire.Slice[uint8](r)
	ix.worn, ix.oldest = r.Int32(), r.Int32()
	potentials := wire.Slice[float64](r)
	if float64(side) < span || side > 2*lattice.Limit || ix.worn < 0 || ix.oldest < 0 || ix.oldest >= landmarkCount {
		r.Fail(errors.New("the index's root or its landmarks are out of range"))
	}
	if r.Err() != nil {
		return nil
	}
	*ix.cells.Edit(0) = cell{square: square{corner, side}}
	u := update{Index: ix, keepsTree: true}
	u.dirty.Add(0)
	if rest, ok := u.readTree(0, splits); !ok || len(rest) > 0 || !ix.isBalanced() {
		r.Fail(errors.New("the index's sectors form no tree"))
		return nil
	}
	u.survey()
	nodes := ix.listNodes()
	if len(potentials) != landmarkCount*len(nodes) {
		r.Fail(fmt.Errorf("the index has %d potentials for %d nodes", len(potentials), len(nodes)))
		return nil
	}
	for i, id := range nodes {
		for landmark, height := range potentials[landmarkCount*i:][:landmarkCount] {
			if ix.potentials.Edit(id)[landmark] = height; !(height >= 0) {
				r.Fail(fmt.Errorf("the index has a potential of %g", height))
				return nil
			}
		}
	}
	return ix
}

func (u *update) readTree(index int32, splits []uint8) (rest []uint8, ok bool) {
	if len(splits) == 0 || splits[0] > 1 || splits[0] == 1 && !u.cells.At(index).canSplit() {
		return nil, false
	}
	if rest, ok = splits[1:], true; splits[0] == 1 {
		u.divide(index)
		for child := int32(0); child < 4 && ok; child++ {
			rest, ok = u.readTree(u.cells.At(index).children+child, rest)
		}
	}
	return rest, ok
}

func (ix *Index) isBalanced() bool {
	balanced := true
	for index := range ix.sectors {
		s := ix.cells.At(index).square
		ix.neighbours(s, func(_ int32, c *cell, _, _ int) { balanced = balanced && c.side/2 <= s.side })
	}
	return balanced
}
