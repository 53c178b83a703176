package crowd

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/crowd/internal/orca"
	"github.com/gridless/gridless/geom"
)

// batch is how many agents a worker takes at a time.
const batch = 128

// team shares out the agents of a tick among goroutines.
type team struct {
	workers []*worker
	taken   atomic.Int32
	busy    sync.WaitGroup
	// unfinished is set, by slot, for those whose move is to be followed up. It spares a pass over the agents.
	unfinished []bool
}

// A worker moves agents one at a time. It writes only to that agent, and reads
// of others only their figures.
type worker struct {
	*Crowd
	dt        float64
	perLength float64 // the seconds by which a unit of way lowers a priority
	// beats is dt in the beats of the agent in hand, and elapsed the beats for which its clocks move on when it thinks.
	beats, elapsed float64
	// run is made once, since starting a goroutine on a new closure allocates.
	run func()

	here       ground.Footing // of the agent in hand
	passable   geom.Vec       // the last velocity that was found to take it through no wall
	spans      []span
	seen       []sighting
	near       []neighbour
	duties     []duty
	planes     []orca.HalfPlane
	anyResting bool // among near
	walls      int  // how many of the first maxWalls planes are in use, from the back

	_ [128]byte // so that no two workers write to one cache line
}

func (t *team) moveAll(c *Crowd, dt float64) {
	count := c.config.Workers
	if count == 0 {
		count = runtime.GOMAXPROCS(0)
	}
	count = min(count, 1+len(c.index.figures)/(2*batch))
	for len(t.workers) < count {
		t.hire(c)
	}
	t.unfinished = resized(t.unfinished, len(c.index.entries))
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
}

func (t *team) hire(c *Crowd) {
	const ample = 64
	w := &worker{
		Crowd: c, spans: make([]span, 0, ample), seen: make([]sighting, 0, ample), near: make([]neighbour, 0, ample),
		duties: make([]duty, 0, ample), planes: make([]orca.HalfPlane, maxWalls, ample),
	}
	w.run = func() {
		defer t.busy.Done()
		// By slot and not by place: agents are large, and a squad shares a mesh and a corridor.
		for count := int32(len(c.index.entries)); ; {
			end := t.taken.Add(batch)
			for slot := end - batch; slot < min(end, count); slot++ {
				a := &c.agents[slot]
				if self := c.index.entries[slot]; self >= 0 {
					w.move(a, self)
				}
				t.unfinished[slot] = a.task != noTask || a.mode > steered || a.queue.role != unconcerned
			}
			if end >= count {
				return
			}
		}
	}
	t.workers = append(t.workers, w)
}

// move takes one agent through a tick: from its route to a preferred velocity,
// by right of way to an intent, and by avoidance to where it goes.
func (w *worker) move(a *agent, self int32) {
	if a.mode == gliding {
		return
	}
	if a.mode != resting {
		w.feelGround(a)
	}
	w.beats, w.walls, w.passable = w.dt/a.beat(w.dt), 0, geom.Vec{}
	a.outlast(w.beats)
	w.elapsed = w.beats
	var preferred geom.Vec
	switch a.mode {
	case resting:
		if a.restless > 0 {
			a.restless = max(0, a.restless-float64(w.beats/8))
		}
		if a.turnTo(a.group.march.restingFacing(), w.dt); a.holdsGround {
			return
		}
		w.look(a, self, yieldingGap*a.radius)
	case steered:
		w.look(a, self, 0)
		w.obeyCommand(a)
		return
	default:
		if w.mayCruise(a) {
			if !w.isDue(a, 2) {
				w.look(a, self, 0)
				w.step(a, w.solve(a, w.listContacts(a), a.velocity))
				return
			}
			w.elapsed = 2 * w.beats
		}
		w.look(a, self, a.neighbourRange)
		preferred = w.prefer(a)
		if a.mode == walking && w.sweepsCorners(a) {
			w.takeStock(a, a.velocity)
			return
		}
	}
	a.grazing = false
	if w.giveWay(a, preferred); a.mode == resting {
		return
	}
	w.step(a, w.avoid(a))
	w.takeStock(a, preferred)
}

// mayCruise reports whether an agent may just keep going in every other tick, minding only walls and contacts.
// It must be far from any turn, and be getting along well, or go but a little way in a tick.
func (w *worker) mayCruise(a *agent) bool {
	creeps := w.beats <= shortTickBeats || a.isJammed()
	sails := a.pace >= cruisingPace && a.conduct == proceeding && !a.grazing && !a.queue.isWaiting() && a.velocity != geom.Vec{}
	if a.stage != underWay || a.acceleration+a.turnRate > 0 || !creeps && !sails {
		return false
	}
	r, near := &a.route, float64(3*a.speed*w.dt)
	aim := r.target
	if r.astray {
		aim = r.via
	}
	return r.need < needMending && a.at.Dist(aim) > near && a.toGo() > near+a.shortBy
}

func (a *agent) isJammed() bool { return a.pace < heldUpPace && a.neighbourRange < packedGap*a.radius }

// prefer returns the velocity that a walking agent would like, or brings it to rest.
func (w *worker) prefer(a *agent) geom.Vec {
	preferred := w.followRoute(a)
	a.heading = preferred.Unit()
	if w.isDue(a, 4) {
		w.seekPlace(a, preferred)
	}
	if w.isDue(a, 8) {
		w.watchTraffic(a)
	}
	switch {
	case w.settles(a, preferred):
		return geom.Vec{}
	case a.stage == arrived && a.isGivingWay():
		return geom.Vec{}
	case a.queue.role != unconcerned:
		if v, waits := w.awaitTurn(a, preferred); waits {
			return v
		}
	}
	return w.keepRight(a, w.skirt(a, preferred))
}
