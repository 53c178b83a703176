package navmesh

import (
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/navmesh/internal/hubs"
	"github.com/gridless/gridless/navmesh/internal/links"
	"github.com/gridless/gridless/navmesh/internal/sectors"
)

// A version is the planner's view of one snapshot. It never changes, but for its caches.
type version struct {
	space *collider.Space
	site  *links.Site
	links *links.Table
	// overlay is nil until there is slack or terrain. Even ground is exact and quick without.
	overlay *sectors.Index
	baked   *hubs.Index
	zonings *zonings
}

// A draft is a version whose overlay is not yet finished.
type draft struct {
	version  *version
	base     *version          // what it is derived from
	revision *sectors.Revision // nil if there is no overlay to go on from
}

// newDraft derives a version from an older one, which may be nil or of another world.
func newDraft(space *collider.Space, old *version) draft {
	v := &version{space: space, site: site.Of[collider.ID](space), zonings: new(zonings)}
	d := draft{version: v, base: old}
	if old != nil && *old.site.Frame == *v.site.Frame {
		var linkEnds []lattice.Point
		if v.links, linkEnds = old.links.Updated(space); old.overlay != nil {
			d.revision = old.overlay.Revise(v.site, v.links, linkEnds)
		}
	} else {
		v.links = links.New(space)
	}
	return d
}

func (d draft) finish(slack float64) *version {
	v := d.version
	if d.revision != nil {
		v.overlay = d.revision.Finish()
	} else if slack > 0 || v.space.Snapshot().HasRegions() {
		v.overlay = sectors.New(v.site, v.links)
	}
	return v
}

// with returns the version with other baked data.
func (v *version) with(baked *hubs.Index) *version {
	other := *v
	other.baked = baked
	return &other
}

func (v *version) bytes() int {
	total := v.site.Bytes() + v.links.Bytes()
	if v.overlay != nil {
		total += v.overlay.Bytes()
	}
	if v.baked != nil {
		total += v.baked.Bytes()
	}
	return total
}
