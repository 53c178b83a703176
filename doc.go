// Package gridless finds paths in 2D and isometric games whose worlds are
// polygons, not tiles.
//
// Describe the world with package collider, build a planner on a snapshot of
// it, and ask for paths:
//
//	world := collider.NewWorld(geom.R(0, 0, 800, 600))
//	mill, err := world.Add(collider.Box(geom.R(300, 200, 400, 400)))
//	nav, err := navmesh.New(world.Snapshot(), navmesh.Config{Radius: 8})
//
//	var path gridless.Path // reused: a warm query allocates nothing
//	err = nav.FindPath(&path, gridless.Query{From: hero, To: click})
//	err = nav.FindPath(&path, gridless.Query{From: hero, Target: mill})
//	err = nav.FindPath(&path, gridless.Query{From: hero, Target: mill, Range: 90})
//	hero, done = path.Advance(hero, speed*dt)
//
// When the world changes, hand the planner the new snapshot. Queries on other
// goroutines go on meanwhile, and [Path.Check] tells who must plan again:
//
//	err = world.Remove(mill)
//	err = nav.Sync(world.Snapshot())
//	err = path.Check(nav.Space(), nil)
//
// Every planner is a [Planner], so one takes another's place in a line:
//
//   - navmesh gives exact shortest paths, weighs terrain and takes links. Start here.
//   - virtualgrid samples the world into a grid, for A*, jump point search and their kin.
//   - virtualgrid/flowfield steers many agents to one goal.
//   - obstacletrace walks up to what is in the way and round it.
//   - waypoint searches a graph that a designer has laid out.
//
// Each takes a [collider.Mover] in place of a radius, for gates and boats. A
// [Resumable] one spreads a search over frames.
//
// Package crowd walks bodies along any planner's paths, and virtualgrid/swarm
// moves them one to a node. Package scenario loads levels from JSON, Tiled, LDtk,
// GeoJSON and PNG files, and render draws them.
//
// Coordinates are on the ground, in any unit, with y running down. In an
// isometric game, convert clicks and sprites with [geom.Iso]. Errors are for bad
// input and name the culprit; that there is no way is a [Status].
package gridless
