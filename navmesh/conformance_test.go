package navmesh_test

import (
	"testing"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/testkit/conformance"
	"github.com/gridless/gridless/navmesh"
)

func TestConformance(t *testing.T) {
	traits := traits
	traits.Worlds = 7 * *soak
	conformance.Run(t, func(s *collider.Snapshot, radius float64) (*navmesh.Planner, error) {
		return navmesh.New(s, navmesh.Config{Radius: radius})
	}, traits)
}

func TestConformanceWithSlack(t *testing.T) {
	traits := traits
	traits.Slack, traits.Worlds = slack, 3**soak
	conformance.Run(t, func(s *collider.Snapshot, radius float64) (*navmesh.Planner, error) {
		return navmesh.New(s, navmesh.Config{Radius: radius, Slack: slack})
	}, traits)
}

func TestBakedConformance(t *testing.T) {
	traits := traits
	traits.Worlds = 4 * *soak
	conformance.Run(t, func(s *collider.Snapshot, radius float64) (*navmesh.Planner, error) {
		p, err := navmesh.New(s, navmesh.Config{Radius: radius})
		if err != nil {
			return nil, err
		}
		return p, p.Bake(t.Context(), navmesh.BakeConfig{})
	}, traits)
}
