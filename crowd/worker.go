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
	// run is made once, since starting a goroutine on a new closure allocates.
	run      func()
	lookout  proximity.Lookout
	pressers []*agent

	// The rest is of the agent in hand. beats is dt in its beats, and elapsed the beats for which its clocks move on.
	beats, elapsed float64
	here           ground.Footing
	near           []neighbour
	lookedAsFar    float64
	hasSwept       bool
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
	}
}

func (t *team) hire(c *Crowd) {
	const ample = 64
	w := &worker{Crowd: c, near: make([]neighbour, 0, ample), duties: make([]duty, 0, ample)}
	w.planes = make([]orca.HalfPlane, maxWalls, ample)
	w.run = func() {
		defer t.busy.Done()
		for count := int32(len(c.awake)); ; {
			end := t.taken.Add(batch)
			for i := end - batch; i < min(end, count); i++ {
				a := &c.agents[c.awake[i]]
				if t.unfinished[i] = false; a.mode == absent {
					continue
				}
				if a.mode <= steered {
					w.move(a)
				}
				a.thoughtAt = c.tick
				t.unfinished[i] = a.task != noTask || a.mode > steered || a.queue.Concerns() || c.alarms[a.id.slot] != 0
			}
			if end >= count {
				return
			}
		}
	}
	t.workers = append(t.workers, w)
}

// move takes an agent that is on its feet through a tick.
func (w *worker) move(a *agent) {
	from := a.At
	if a.push.wasActive && a.mode != resting {
		a.Velocity = a.push.own
	}
	if a.mode != resting {
		w.feelGround(a)
	}
	w.beats = w.dt / a.beat(w.dt)
	w.elapsed = float64(w.beats * float64(w.tick-a.thoughtAt))
	w.hasSwept, a.hasCruised = false, false
	w.limits.begin(a)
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
	w.secure(a, from)
	if a.class.ground.HasDecks() && !w.hasSwept && a.At != from && !w.here.IsPlain(a.At) {
		a.Sheet = a.ground().After(from, a.At).Sheet()
	}
	a.noteFastest()
	w.coast(a)
}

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
	if !a.route.InSight && !a.IsGhost() && w.mayCruise(a) {
		period := a.period(w.dt)
		if !w.isDue(a, period) {
			w.look(a, 0)
			a.hasCruised, a.Velocity = !a.push.isActive(), w.solve(a, w.listContacts(), a.Velocity)
			a.At = a.At.Add(a.Velocity.Scale(w.dt))
			return
		}
		w.elapsed = max(w.elapsed, float64(period)*w.beats)
	}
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
		r.CutAhead(a.ground(), a.At, 0, false)
		if !r.Find(a.ground(), a.At, w.here.Price(), false) {
			return false
		}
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
	if w.giveWay(a, preferred); a.mode != resting {
		w.step(a, w.avoid(a))
		w.takeStock(a, preferred)
	}
}

// mayCruise reports whether an agent may just keep going between thoughts, minding only walls and contacts.
// It must be far from any turn, and be getting along well, or go but a little way in a tick.
func (w *worker) mayCruise(a *agent) bool {
	creeps := w.beats <= shortTickBeats || a.isJammed()
	sails := a.pace >= cruisingPace && a.conduct == proceeding && !a.grazing && !a.queue.IsWaiting() && a.Velocity != geom.Vec{}
	if a.stage != underWay || a.acceleration+a.turnRate > 0 || !creeps && !sails || a.lost || a.basis != currentBasis {
		return false
	}
	near := float64(3 * a.speed * w.dt)
	return a.At.Dist(a.route.Aim()) > near && a.toGo() > near+a.shortBy
}

// period returns in every how many ticks an agent that cruises thinks.
func (a *agent) period(dt float64) int64 {
	if 4*dt*a.speed <= jammedReactionBeats*a.Radius && a.neighbourRange < packedGap*a.Radius {
		return 4
	}
	return 2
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
	if was.Concerns() || a.queue.Concerns() || a.task != noTask || a.pace >= 2*heldUpPace {
		return
	}
	if n := w.oncomer(a); n != nil && n.group != a.group.index && n.standing.rank > oustedRank && n.gap < 2*a.Radius {
		a.task = toSurvey
	}
}
