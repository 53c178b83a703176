package navmesh

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/internal/kinds"
	"github.com/gridless/gridless/internal/wire"
	"github.com/gridless/gridless/navmesh/internal/hubs"
	"github.com/gridless/gridless/navmesh/internal/links"
	"github.com/gridless/gridless/navmesh/internal/sectors"
)

var format = wire.Format{Magic: "GRIDLSnv", Name: "planner", Version: 2}

// Save writes the planner's config, its landmarks and its baked data. The world has
// its own save, which must be of the snapshot that the planner was last synced to.
func (p *Planner) Save(dst io.Writer) error {
	var w wire.Writer
	v := p.current.Load()
	w.Float64(p.slack)
	(*kinds.Mover[collider.Kind])(&p.mover).Write(&w)
	w.Uint64(v.space.Snapshot().Checksum())
	w.Uint64(v.site.Fingerprint())
	if v.overlay != nil {
		v.overlay.Write(&w)
	}
	if w.Bool(v.baked != nil); v.baked != nil {
		v.baked.Write(&w)
	}
	if err := format.Write(dst, &w); err != nil {
		return fmt.Errorf("navmesh: %w", err)
	}
	return nil
}

// Load returns a planner that was saved, for the snapshot of a loaded world or the
// very one that it was saved on. It answers bit for bit as the original, also after
// the same further edits. Load reads not a byte beyond the save. A file that is
// damaged, of a later version or for another world is refused.
func Load(src io.Reader, snapshot *collider.Snapshot) (*Planner, error) {
	r, err := format.Read(src)
	if err != nil {
		return nil, fmt.Errorf("navmesh: %w", err)
	}
	p, err := read(r, snapshot)
	if err != nil {
		return nil, fmt.Errorf("navmesh: %w", err)
	}
	return p, nil
}

func read(r *wire.Reader, snapshot *collider.Snapshot) (*Planner, error) {
	config := Config{Slack: r.Float64(), Mover: new(collider.Mover(kinds.ReadMover[collider.Kind](r)))}
	p, err := newPlanner(config)
	if err != nil {
		r.Fail(err)
	}
	checksum, fingerprint := r.Uint64(), r.Uint64()
	if r.Err() != nil {
		return nil, r.Err()
	}
	if snapshot == nil {
		return nil, errors.New("there is no snapshot; take one of the loaded world")
	}
	if snapshot.Checksum() != checksum {
		return nil, errors.New("the planner was saved for another world, or another version of it; Sync it before saving the two")
	}
	if r.Version == 1 {
		return p, p.rebuild(r, snapshot)
	}
	space, err := snapshot.SpaceFor(p.mover)
	if err != nil {
		return nil, err
	}
	v := &version{space: space, site: site.Of(space), items: site.ItemsOf(space), links: links.New(space), zonings: new(zonings)}
	if v.site.Fingerprint() != fingerprint {
		return nil, errors.New("the planner was saved for another world: this one has the same shapes, but another mesh")
	}
	if p.needsOverlay(snapshot) {
		v.overlay = sectors.Read(r, v.site, v.links, p.slack)
	}
	if r.Bool() {
		if snapshot.HasRegions() || snapshot.HasLinks() {
			r.Fail(errors.New("it is baked, and the world has regions or links"))
		}
		v.baked = hubs.Read(r, v.site.Mesh)
	}
	if err := r.Close(); err != nil {
		return nil, err
	}
	p.current.Store(v)
	return p, nil
}

// rebuild stands in for the rest of a save of version 1, whose index and bake are of a mesh that was cut otherwise.
func (p *Planner) rebuild(r *wire.Reader, snapshot *collider.Snapshot) error {
	if hasIndex := r.Bool(); hasIndex {
		r.Int32()
		wire.Slice[uint8](r)
		r.Int32()
		r.Int32()
		wire.Slice[float64](r)
	}
	wasBaked := r.Bool()
	if wasBaked {
		r.Skip()
	}
	if err := r.Close(); err != nil {
		return err
	}
	v, err := p.derive(nil, snapshot, nil)
	if err != nil {
		return err
	}
	if p.current.Store(v); !wasBaked {
		return nil
	}
	// A planner that is not baked gives paths as short.
	if err := p.Bake(context.Background(), BakeConfig{}); !errors.Is(err, ErrTooLarge) {
		return err
	}
	return nil
}
