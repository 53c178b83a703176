// Package collider is the world that planners plan in: colliders, floor,
// terrain and links, and the questions that games ask of them.
//
// A [World] has one owner, who edits it by handle. Its [Snapshot] never changes,
// is what planners are built from, and can be saved. A snapshot's [Space] is the
// free ground for one [Mover]: it casts rays, slides along walls, finds the
// nearest walkable point and tells whether a path is walkable. Snapshots and
// spaces are safe for any number of goroutines.
//
// # Rules
//
// Ground is walkable if it is within the bounds, on the floor if there is one,
// and outside all that is solid to the mover. A walk may touch an outline and run
// along it. It never crosses a wall, even one of no width, and never slips between
// colliders that share an edge or touch at a point. With D the diagonal of the
// bounds, a gap under 1e-9·D is closed and one over 1e-5·D is open. Curves may act
// up to 2% larger than stated, never smaller.
//
// A question about a point that is not finite gets the answer for a blocked one.
package collider
