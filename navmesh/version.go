package navmesh

import (
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/internal/work"
	"github.com/gridless/gridless/navmesh/internal/hubs"
	"github.com/gridless/gridless/navmesh/internal/links"
	"github.com/gridless/gridless/navmesh/internal/sectors"
)

// A version is the planner's view of one snapshot. It never changes, but for its caches.
type version struct {
	space *collider.Space
	site  *links.Site
	items site.Items[collider.ID]
	links *links.Table
	// overlay is nil unless there is slack or terrain. Even ground is exact and quick without.
	overlay *sectors.Index
	baked   *hubs.Index
	zonings *zonings
}

// settings are what a Config comes to.
type settings struct {
	mover collider.Mover
	slack float64
}

func (s settings) needsOverlay(snapshot *collider.Snapshot) bool {
	return s.slack > 0 || snapshot.HasRegions()
}

// derive makes the version of a snapshot from an older one, which may be nil or of another world.
func (s settings) derive(meter *work.Meter, snapshot *collider.Snapshot, old *version) (*version, error) {
	var since *collider.Space
	if old != nil {
		since = old.space
	}
	space, err := access.Prepare(meter, snapshot, s.mover, since)
	if err != nil {
		return nil, err
	}
	v := &version{space: space, site: site.Of(space), items: site.ItemsOf(space), zonings: new(zonings)}
	var (
		overlay *sectors.Index
		changes []links.Change
	)
	if old != nil && *old.site.Frame == *v.site.Frame {
		v.links, changes = old.links.Updated(space)
		overlay = old.overlay
	} else {
		v.links = links.New(space)
	}
	switch {
	case !s.needsOverlay(snapshot):
	case overlay == nil:
		v.overlay = sectors.New(meter, v.site, v.links, s.slack)
	default:
		v.overlay = overlay.Updated(meter, v.site, v.links, changes)
	}
	return v, nil
}

// A draft is a version that is being derived a little at a time.
type draft struct {
	job *work.Job
	// The job must not be able to reach itself, so its outcome stands apart.
	*outcome
}

// An outcome has the old version until the job is done.
type outcome struct {
	snapshot *collider.Snapshot
	version  *version
	err      error
}

func (s settings) newDraft(snapshot *collider.Snapshot, old *version) *draft {
	o := &outcome{snapshot: snapshot, version: old}
	job := work.Start(func(meter *work.Meter) {
		o.version, o.err = s.derive(meter, o.snapshot, o.version)
	})
	return &draft{job, o}
}

// drop ends the job, which outlives the draft by a garbage collection, and so must hold no version.
func (d *draft) drop() {
	d.job.Drop()
	*d.outcome = outcome{}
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
