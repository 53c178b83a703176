package sectors

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridless/gridless/internal/wire"
	"github.com/gridless/gridless/navmesh/internal/links"
)

// Write saves what depends on the history of edits: the potentials. The rest is a function of the site.
func (ix *Index) Write(w *wire.Writer) {
	w.Int32(ix.worn)
	w.Int32(ix.oldest)
	var potentials []float64
	if ix.hasLandmarks() {
		for _, id := range ix.listNodes() {
			potentials = append(potentials, ix.potentials.At(id)[:]...)
		}
	}
	wire.PutSlice(w, potentials)
}

// Read returns an index that was saved for a site, or nil after a failure of the
// reader. Each sector's graph and table are filled when a query first needs them.
func Read(r *wire.Reader, site *links.Site, table *links.Table, guided bool) *Index {
	worn, oldest, potentials := r.Int32(), r.Int32(), wire.Slice[float64](r)
	if worn < 0 || oldest < 0 || oldest >= landmarkCount {
		r.Fail(errors.New("the index's landmarks are out of range"))
	}
	if r.Err() != nil {
		return nil
	}
	u := plant(nil, site, table, guided)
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
	if i := slices.IndexFunc(potentials, func(height float64) bool { return !(height >= 0) }); i >= 0 {
		r.Fail(fmt.Errorf("the index has a potential of %g", potentials[i]))
		return nil
	}
	for i, id := range nodes {
		*u.potentials.Edit(id) = potential(potentials[landmarkCount*i:])
	}
	return u.Index
}
