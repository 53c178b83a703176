package sectors

import (
	"errors"
	"fmt"

	"github.com/gridless/gridless/internal/wire"
	"github.com/gridless/gridless/navmesh/internal/links"
)

// Write saves what depends on the history of edits: the potentials. The rest is a function of the site.
func (ix *Index) Write(w *wire.Writer) {
	w.Int32(ix.worn)
	w.Int32(ix.oldest)
	var potentials []uint32
	if ix.hasLandmarks() {
		for _, id := range ix.listNodes() {
			for _, h := range ix.potentials.At(id) {
				potentials = append(potentials, uint32(h))
			}
		}
	}
	wire.PutSlice(w, potentials)
}

// Read returns an index that was saved for a site, or nil after a failure of the
// reader. Each sector's graph and table are filled when a query first needs them.
func Read(r *wire.Reader, site *links.Site, table *links.Table, slack float64) *Index {
	worn, oldest, potentials := r.Int32(), r.Int32(), wire.Slice[uint32](r)
	if worn < 0 || oldest < 0 || oldest >= landmarkCount {
		r.Fail(errors.New("the index's landmarks are out of range"))
	}
	if r.Err() != nil {
		return nil
	}
	u := plant(nil, site, table, slack)
	u.reshape()
	u.worn, u.oldest = worn, oldest
	var nodes []int32
	if u.hasLandmarks() {
		nodes = u.listNodes()
	}
	if len(potentials) != landmarkCount*len(nodes) {
		r.Fail(fmt.Errorf("the index has %d potentials for %d nodes", len(potentials), len(nodes)))
		return nil
	}
	for i, bits := range potentials {
		h := height(bits)
		if h > heightOf(infinity) {
			r.Fail(fmt.Errorf("the index has a potential of %g", h.cost()))
			return nil
		}
		u.potentials.Edit(nodes[i/landmarkCount])[i%landmarkCount] = h
	}
	return u.Index
}
