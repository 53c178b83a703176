package crowd

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/corridor"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/crowd/internal/pathqueue"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/edits"
	"github.com/gridless/gridless/internal/work"
)

// An intake is the world that the game has synced the crowd to, while the agents still walk in an
// earlier one. Its meshes are made by counted work, and at once only if it could come to matter to a body.
type intake struct {
	latest  *collider.Snapshot
	version int64
	// target is the world whose meshes are being made, or nil, and granted the work that this has had.
	// Later edits wait, or a cart that moves in every frame would starve it.
	target        *collider.Snapshot
	targetVersion int64
	granted       int64

	// edits is what lies between the agents' world and the latest.
	edits []edits.Edit
	// A clone or a restored crowd has yet to start the job, and to do its part of the granted work.
	job      *work.Job
	prepared int64
}

// Sync tells the crowd of an edited world. What closes the ground near an agent holds at once: those
// under a new collider, or on ground that is now forbidden to them, step out to the nearest room within
// half a second. The rest of the work is spread over the next Steps, in which broken routes are mended
// and those that may have got shorter are reviewed. On error, the crowd keeps the world that it had.
func (c *Crowd) Sync(world *collider.Snapshot) error {
	in := &c.intake
	if world == nil {
		return errors.New("crowd: the snapshot is nil")
	}
	if world == in.latest {
		return nil
	}
	began, was := time.Now(), *in
	defer func() { c.stats.Planning += time.Since(began) }()
	if in.target == nil {
		c.dropUnusedClasses()
	}
	var local bool
	in.edits, local = edits.Append(nil, c.world, world)
	in.latest, in.version = world, in.version+1
	err := c.syncPlanners(world, in.version)
	switch {
	case err != nil:
	case !local || c.config.PlannerFor != nil || c.isThreatened(frame):
		c.paths.Owe(syncWork)
		err = c.takeInAll()
	default:
		err = c.makeMeshes(syncWork, c.paths.Owe)
	}
	if err != nil {
		*in = was
		return errors.Join(err, c.syncPlanners(in.latest, in.version))
	}
	return nil
}

// syncPlanners syncs those that the game holds.
func (c *Crowd) syncPlanners(world *collider.Snapshot, version int64) error {
	held := c.lent
	if c.config.PlannerFor != nil {
		held = slices.Concat(held, c.paths.Planners)
	}
	for _, p := range held {
		if err := p.BringTo(world, version); err != nil {
			return err
		}
	}
	return nil
}

// takeIn gets on with the latest world, for half of a tick's work.
func (c *Crowd) takeIn(dt float64) error {
	switch {
	case c.world == c.intake.latest && c.version == c.intake.version:
		return nil
	case c.isThreatened(dt):
		return c.takeInAll()
	}
	return c.makeMeshes((c.paths.Left(pathqueue.Order)+1)/2, c.paths.Spend)
}

// takeInAt takes in the latest world at once if that differs near a point, at which an agent is to be put.
// If that fails, so will the next Step, which reports it.
func (c *Crowd) takeInAt(p geom.Vec) {
	if slices.ContainsFunc(c.intake.edits, func(e edits.Edit) bool { return e.Area.Nearest(p).Dist(p) < blockadeReach*c.index.Largest() }) {
		_ = c.takeInAll()
	}
}

func (c *Crowd) takeInAll() error {
	if in := &c.intake; c.version != in.version {
		return c.moveTo(in.latest, in.version)
	}
	return nil
}

// isThreatened reports whether any body may come, within a time, to ground that the latest world has closed to it.
func (c *Crowd) isThreatened(seconds float64) (threatened bool) {
	mindsTerrain := slices.ContainsFunc(c.classes, func(k *class) bool {
		mover := &k.planner.Mover
		return access.Forbids(k.ground.Rules) || len(mover.KeepsOff)+len(mover.KeepsTo) > 0
	})
	c.eachNear(c.intake.edits, seconds, func(e *edits.Edit) bool { return e.Closes && (mindsTerrain || !e.Terrain) }, func(int) bool {
		threatened = true
		return false
	})
	return threatened
}

// eachNear visits the slots of bodies that may touch one of the edits that matter, within a time or before they wake.
func (c *Crowd) eachNear(list []edits.Edit, seconds float64, matters func(*edits.Edit) bool, visit func(slot int) bool) {
	var all geom.Rect
	c.areas = c.areas[:0]
	for i := range list {
		if e := &list[i]; matters(e) {
			if len(c.areas) == 0 {
				all = e.Area
			}
			all, c.areas = all.Union(e.Area), append(c.areas, e.Area)
		}
	}
	for slot := 0; slot < len(c.bodies) && len(c.areas) > 0; slot++ {
		b := &c.bodies[slot]
		reach := float64(2*b.Radius) + float64(2*b.Fastest*seconds)
		if c.alarms[slot] != 0 && b.Velocity != (geom.Vec{}) {
			reach += float64(b.Fastest * (c.alarms[slot] - c.now))
		}
		near := geom.Rect{Min: b.At, Max: b.At}.Grow(reach)
		if b.Radius > 0 && all.Intersects(near) && slices.ContainsFunc(c.areas, near.Intersects) && !visit(slot) {
			return
		}
	}
}

// makeMeshes grants the intake so much work, and moves the agents to its target if that is enough.
func (c *Crowd) makeMeshes(budget int64, charge func(int64)) error {
	in := &c.intake
	if in.target == nil {
		in.target, in.targetVersion = in.latest, in.version
	}
	if in.job == nil {
		in.job = startMeshes(in.target, c.classes)
	}
	before := in.granted
	in.granted += max(0, budget)
	_, done := in.job.Resume(int(min(in.granted-in.prepared, math.MaxInt32)))
	in.prepared = in.granted
	charge(max(0, min(in.job.Spent(), in.granted)-before))
	if !done {
		return nil
	}
	return c.moveTo(in.target, in.targetVersion)
}

func startMeshes(world *collider.Snapshot, classes []*class) *work.Job {
	var spaces []*collider.Space
	for _, k := range classes {
		if !slices.Contains(spaces, k.ground.Space()) {
			spaces = append(spaces, k.ground.Space())
		}
	}
	return work.Start(func(meter *work.Meter) {
		for i, since := range spaces {
			// The list keeps the new ones alive. moveTo will meet any error again.
			spaces[i], _ = access.Prepare(meter, world, since.Mover(), since)
		}
	})
}

// moveTo puts the agents in another version of the world, or on error leaves them where they are.
func (c *Crowd) moveTo(world *collider.Snapshot, version int64) error {
	grounds := make([]*ground.Ground, len(c.classes))
	for i, k := range c.classes {
		space, err := k.planner.SpaceIn(world)
		if err != nil {
			return fmt.Errorf("crowd: the world for radius %g: %w", k.ground.Radius(), err)
		}
		grounds[i] = ground.New(space, k.ground.Rules)
	}
	changes, local := edits.Append(nil, c.world, world)
	if !local {
		changes = []edits.Edit{{Area: c.world.Bounds().Union(world.Bounds()), Closes: true, Opens: true}}
	}
	for _, e := range changes {
		c.journal.Note(corridor.Entry{Version: version, Area: e.Area, Opens: e.Opens})
	}
	for i, k := range c.classes {
		k.ground, grounds[i] = grounds[i], k.ground
	}
	hadDecks := c.world.HasDecks()
	c.world, c.version = world, version
	c.intake.drop()
	c.intake.edits, _ = edits.Append(nil, world, c.intake.latest)
	if !local || hadDecks || world.HasDecks() {
		c.resetIndexes()
	}
	c.adapt(changes, grounds)
	return nil
}

func (in *intake) drop() {
	if in.job != nil {
		in.job.Drop()
	}
	*in = intake{latest: in.latest, version: in.version}
}

// adapt takes those near some edits out of what has closed, and has all hold their routes against them: those
// near at once, and the rest a few hundred in each tick. The grounds before are those of the classes.
func (c *Crowd) adapt(changes []edits.Edit, before []*ground.Ground) {
	c.eachNear(changes, frame, func(*edits.Edit) bool { return true }, func(slot int) bool {
		a := &c.agents[slot]
		was := before[slices.Index(c.classes, a.class)].On(a.Sheet)
		c.wake(a)
		if hasFallen := a.deck() != was.DeckOf(a.Sheet); a.mode == crammed || hasFallen || a.Solid && (!a.ground().Allows(a.At) || was.HasDecks() && c.overlapsAny(a)) {
			c.evict(a, was)
		}
		return true
	})
	for slot := range c.alarms {
		if c.bodies[slot].Radius > 0 {
			c.alarms[slot] = min(c.alarms[slot], c.now+float64(float64(slot/wokenAtOnce)*shortestTick))
		}
	}
	c.traffic.Forget(func(r geom.Rect) bool {
		r = r.Grow(2 * c.index.Largest())
		return slices.ContainsFunc(changes, func(e edits.Edit) bool { return e.Area.Intersects(r) })
	})
	c.rehouse()
}
