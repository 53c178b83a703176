package app

import (
	"bytes"
	"context"
	"io"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/navmesh"
	"github.com/gridless/gridless/scenario"
)

// bake writes a level's world and then its baked planner, in the order in which a game loads them.
func (s *session) bake(ctx context.Context, level *scenario.Scenario, w io.Writer) error {
	world, err := level.World()
	if err != nil {
		return err
	}
	snapshot := world.Snapshot()
	planner, err := navmesh.New(snapshot, navmesh.Config{Mover: new(level.Mover()), Slack: s.BakeSlack})
	if err != nil {
		return err
	}
	progress := func(share float64) { s.console.progress("baking", int(100*share), 100) }
	if err := planner.Bake(ctx, navmesh.BakeConfig{Progress: progress}); err != nil {
		return err
	}
	if err := snapshot.Save(w); err != nil {
		return err
	}
	return planner.Save(w)
}

// isBaked reports whether a file holds a world, a planner for it, and nothing else. A game's own save starts alike.
func isBaked(content []byte) bool {
	file := bytes.NewReader(content)
	world, err := collider.Load(file)
	if err == nil {
		_, err = navmesh.Load(file, world.Snapshot())
	}
	return err == nil && file.Len() == 0
}
