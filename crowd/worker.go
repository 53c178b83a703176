package crowd

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/crowd/internal/orca"
	"github.com/gridless/gridless/crowd/internal/proximity"
	"github.com/gridless/gridless/crowd/internal/traffic"
	"github.com/gridless/gridless/geom"
)

// batch is how many agents a worker takes at a time.
const batch = 128

// team shares out the agents of a tick among goroutines.
type team struct {
	workers []*worker
	taken   atomic.Int32
	busy    sync.WaitGroup
	// unfinished is set, in step with Crowd.awake, for those whose move is to be followed up.
	unfinished []bool
}

// A worker moves agents one at a time. It writes only to that agent, and reads
// of others only their figures.
type worker struct {
	*Crowd
	dt        float64
	perLength float64 // the seconds by which a unit of way lowers a priority
	load      float64 // from 0 for an empty crowd to 1 for a large one
	// run is made once, since starting a goroutine on a new closure allocates.
	run      func()
	lookout  proximity.Lookout
	pressers []*agent
	nudged   []int32

	// The rest is of the agent in hand. beats is dt in its beats, and elapsed the beats for which its clocks move on.
	beats, elapsed float64
	pulse          int64 // the ticks that count as one for what is done now and then
	here           ground.Footing
	near           []neighbour
	lookedAsFar    float64
	hasSwept       bool // round a corner of its route
	isHeldBack     bool // until closeUp
	duties         []duty
	limits

	_ [128]byte // so that no two workers write to one cache line
}

func (t *team) moveAll(c *Crowd, dt float64) {
	count := min(cmp.Or(c.config.Workers, runtime.GOMAXPROCS(0)), 1+len(c.awake)/(2*batch))
	for len(t.workers) < count {
		t.hire(c)
	}
	t.unfinished = slices.Grow(t.unfinished[:0], len(c.awake))[:len(c.awake)]
	t.taken.Store(0)
	t.busy.Add(count)
	for i := count - 1; i >= 0; i-- {
		w := t.workers[i]
		w.dt, w.perLength = dt, wayWeight/c.topSpeed
		w.load = min(float64(c.Len()+c.extras)/largeCrowd, 1)
		if i > 0 {
			go w.run()
		} else {
			w.run()
		}
	}
	t.busy.Wait()
	c.pressing = c.pressing[:0]
	for _, w := range t.workers {
		c.pressing, w.pressers = append(c.pressing, w.pressers...), w.pressers[:0]
		for _, slot := range w.nudged {
			c.alarms[slot] = min(c.alarms[slot], c.now)
		}
		w.nudged = w.nudged[:0]
	}
}

func (t *team) hire(c *Crowd) {
	const ample = 64
	w := &worker{Crowd: c, nudged: make([]int32, 0, 16*ample), near: make([]neighbour, 0, ample), duties: make([]duty, 0, ample)}
	w.planes = make([]orca.HalfPlane, maxWalls, ample)
	w.run = func() {
		defer t.busy.Done()
		for count := int32(len(c.awake)); ; {
			end := t.taken.Add(batch)
			for i := end - batch; i < min(end, count); i++ {
				t.unfinished[i] = w.move(c.awake[i], int(i) < c.thinkers)
			}
			if end >= count {
				return
			}
		}
	}
	t.workers = append(t.workers, w)
}

// move takes an agent through a tick, and reports whether that is to be followed up.
func (w *worker) move(slot int32, thinks bool) bool {
	if !thinks {
		b := &w.bodies[slot]
		if step := b.Velocity.Scale(w.dt); w.lookout.IsClear(&w.index, b, slot, step) {
			b.At = b.At.Add(step)
			return false
		}
	}
	a := &w.agents[slot]
	if a.mode == absent || a.mode > steered {
		a.thoughtAt = w.tick
		return a.mode != absent
	}
	from := a.At
	if a.push.wasActive && a.mode != resting {
		a.Velocity = a.push.own
	}
	if a.mode != resting {
		w.feelGround(a)
	}
	w.hasSwept, w.isHeldBack = false, false
	w.limits.begin(a)
	was := a.Velocity
	if thinks {
		w.think(a)
	} else {
		w.keepGoing(a)
	}
	w.secure(a, from)
	if a.class.ground.HasDecks() && !w.hasSwept && a.At != from && !w.here.IsPlain(a.At) {
		a.Sheet = a.ground().SheetAfter(from, a.At)
	}
	a.noteFastest()
	switch {
	case thinks:
		w.nudge(a)
		w.coast(a, from, was)
		a.thoughtAt = w.tick
	case w.wishOf(a) == was:
	case a.pace >= cruisingPace || !w.mayGoOn(a, from, w.alarms[slot]-w.now):
		w.alarms[slot] = w.now // a contact has turned it
	}
	return a.task != noTask || w.alarms[slot] != 0
}

// keepGoing moves one who coasts, as far as its contacts allow.
func (w *worker) keepGoing(a *agent) {
	w.look(a, 0)
	a.Velocity = w.solve(a, w.listContacts(), a.Velocity)
	a.At, a.route.InSight = a.At.Add(a.Velocity.Scale(w.dt)), false
}

// wishOf returns the velocity that the agent in hand has after this tick, if closeUp finds room for it.
func (w *worker) wishOf(a *agent) geom.Vec {
	if w.isHeldBack {
		return a.wish
	}
	return a.Velocity
}

// think moves an agent that is on its feet as its order and its neighbours ask.
func (w *worker) think(a *agent) {
	w.beats = w.dt / a.beat(w.dt)
	w.elapsed = float64(w.beats * float64(w.tick-a.thoughtAt))
	w.pulse = 1
	for w.pulse < mostPulse && float64(w.pulse)*w.beats < pulseBeats {
		w.pulse *= 2
	}
	a.outlast(w.elapsed)
	switch {
	case a.topSpeed == 0:
		w.look(a, 0)
		a.Velocity, a.stance = geom.Vec{}, newRightOfWay(0).stance
	case a.mode == steered:
		w.obeyCommand(a)
	case a.mode == resting:
		w.stand(a)
	default:
		w.walk(a)
	}
}

// isDue is that of the crowd, but that a period is no shorter for there being more ticks to a beat.
func (w *worker) isDue(a *agent, period int64) bool { return w.Crowd.isDue(a, period*w.pulse) }

// stand has an agent at rest make way if it must.
func (w *worker) stand(a *agent) {
	if a.restless > 0 {
		a.restless = max(0, a.restless-float64(w.beats/8))
	}
	a.turnTo(a.gaze, w.dt)
	w.look(a, yieldingGap*a.Radius)
	if len(w.near) == 0 && len(w.exits) == 0 {
		w.look(a, farthestNeighbour*a.Radius)
	} else if !a.holdsGround {
		w.goOn(a, geom.Vec{})
	}
}

// walk goes from an agent's route to a preferred velocity, by right of way to an intent, and by avoidance to where it goes.
func (w *worker) walk(a *agent) {
	w.look(a, a.neighbourRange)
	if w.strolls(a) {
		return
	}
	preferred := w.prefer(a)
	if a.mode == walking && a.speed*w.dt >= (1+tickSlack)*a.Radius/2 && a.At.Dist(a.route.Target) < a.speed*w.dt && w.sweeps(a) {
		return
	}
	w.goOn(a, preferred)
}

// strolls takes an agent along its route, if it is alone and not near the end. Once it is on that line, it need not look for walls.
func (w *worker) strolls(a *agent) bool {
	r, period := &a.route, int64(8)
	if a.ground().Uneven {
		period = 4 // there a drift costs more
	}
	if !a.maySweep() || w.presses || !r.InSight && !a.IsGhost() && !w.isDue(a, period) || !a.IsGhost() && !w.isUndisturbed(a) {
		return false
	}
	if !a.IsGhost() && w.isDue(a, 8) {
		w.watchTraffic(a)
	}
	if a.queue.Concerns() || a.toGo() < a.lastStretch() {
		return false
	}
	if !r.InSight {
		if r.MayCutSoon(a.ground(), a.At) || w.isDue(a, 32) {
			r.CutAhead(a.ground(), a.At, 0, false)
		}
		if !r.Find(a.ground(), a.At, w.here.Price(), false) || r.Astray || !a.ground().Affords(a.At, r.Target, r.Ceiling) {
			return false
		}
		r.InSight = true
	}
	if !w.sweeps(a) {
		return false
	}
	a.standing, a.inherited, a.retreat, a.grazing = w.ownPriority(a), noPriority, geom.Vec{}, false
	return true
}

// lastStretch returns the way, at the end of its route, on which an agent must mind where it stops.
func (a *agent) lastStretch() float64 {
	if a.group.members > 1 && !a.IsGhost() {
		return a.shortBy + a.spread() + float64(4*a.Radius)
	}
	return a.shortBy
}

func (w *worker) goOn(a *agent, preferred geom.Vec) {
	a.grazing = false
	if a.mode == resting && a.isLeaving() {
		return // or it would last be seen short of its goal
	}
	if w.giveWay(a, preferred); a.mode != resting {
		w.step(a, w.avoid(a))
		w.takeStock(a, preferred)
	}
}

func (a *agent) isJammed() bool { return a.pace < heldUpPace && a.neighbourRange < packedGap*a.Radius }

// prefer returns the velocity that a walking agent would like, or brings it to rest.
func (w *worker) prefer(a *agent) geom.Vec {
	preferred := w.followRoute(a)
	a.heading = preferred.Unit()
	if a.stage == arrived && a.push.isActive() {
		return geom.Vec{} // it goes back afterward
	}
	if w.isDue(a, 4) {
		w.seekPlace(a, preferred)
	}
	if w.isDue(a, 8) {
		w.watchTraffic(a)
	}
	if w.settles(a, preferred) || a.stage == arrived && a.isGivingWay() {
		return geom.Vec{}
	}
	if a.queue.Concerns() {
		queued := slices.ContainsFunc(w.near, func(n neighbour) bool { return n.gap < yieldingGap*a.Radius && n.toward.Dot(preferred) > 0 })
		if v, waits := w.traffic.Await(new(a.walker()), &a.queue, preferred, queued); waits {
			return v
		}
	}
	return w.keepRight(a, w.skirt(a, preferred))
}

func (a *agent) walker() traffic.Walker {
	return traffic.Walker{At: a.At, Heading: a.heading, Radius: a.Radius, Speed: a.speed, Pace: a.pace, Priority: a.priority, Route: &a.route, Ground: a.ground()}
}

// watchTraffic finds the agent's part at the next passage on its way, or asks for a survey if it has met a stream.
func (w *worker) watchTraffic(a *agent) {
	was := a.queue
	a.queue = traffic.Ticket{}
	if a.stage != underWay || a.IsGhost() || !w.obeys(ruleTakeTurns) {
		return
	}
	a.queue = w.traffic.Watch(new(a.walker()), was)
	if was.IsWaiting() || a.task != noTask || a.pace >= 2*heldUpPace {
		return
	}
	if n := w.oncomer(a); n != nil && n.group != a.group.index && n.standing.rank > oustedRank && n.gap < 2*a.Radius {
		a.task = toSurvey
	}
}
