package collider

import (
	"errors"

	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/overlay"
)

// AuditOverlays makes every overlay that is not valid panic, or ends that.
func AuditOverlays(on bool) {
	if audit = nil; on {
		audit = func(m *overlay.Map) {
			if err := m.Validate(); err != nil {
				panic(err)
			}
		}
	}
}

// Rebuilt says why the space was not derived from an earlier one, or is nil if it was.
func (s *Space) Rebuilt() error { return s.ground.rebuilt }

// Patched reports whether the space was derived from an earlier one.
func (s *Space) Patched() bool { return s.ground.rebuilt == nil }

// WorldFormat is the envelope of a save.
var WorldFormat = worldFormat

// Validate checks the space's meshes, and the strokes of all its shapes.
func (s *Space) Validate() error {
	var errs []error
	for _, m := range s.ground.meshes {
		if m != nil {
			errs = append(errs, m.Validate())
		}
	}
	for role := range roles {
		for it := range s.ground.tables[role].all {
			errs = append(errs, it.figure.Validate())
		}
	}
	return errors.Join(errs...)
}

// Fresh returns the same snapshot, with nothing to derive its spaces from.
func (s *Snapshot) Fresh() *Snapshot { return &Snapshot{contents: s.contents, cache: &cache{}} }

// ErrVast is why a space was built anew when that was no failure.
var ErrVast = mesh.ErrVast
