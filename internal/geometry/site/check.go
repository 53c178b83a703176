package site

import (
	"errors"
	"fmt"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// ErrBlocked is collider.ErrBlocked.
var ErrBlocked = errors.New("blocked")

// Check returns nil if a walk, in world units, can be made.
func (s *Site) Check(start geom.Vec, rest []geom.Vec) error {
	var rooms [2][4]mesh.Spot
	var at []mesh.Spot
	if start.IsFinite() {
		at = s.FootingOn(rooms[1][:0], s.On, s.Frame.In(start))
	}
	if len(at) == 0 {
		return fmt.Errorf("collider: the walk is %w at its start, %v", ErrBlocked, start)
	}
	for i, next := range rest {
		if next.IsFinite() {
			at = s.Walk(rooms[i%2][:0], at, geom.Segment{A: s.Frame.In(start), B: s.Frame.In(next)})
		}
		if len(at) == 0 || !next.IsFinite() {
			return fmt.Errorf("collider: the walk is %w between %v and %v", ErrBlocked, start, next)
		}
		start = next
	}
	return nil
}
