package crowd

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// batch is how many agents a worker takes at a time.
const batch = 128

// team shares out the agents of a tick among goroutines.
type team struct {
	workers []*worker
	taken   atomic.Int32
	busy    sync.WaitGroup
}

// A worker moves agents one at a time. It writes only to that agent, and reads
// of others only their figures.
type worker struct {
	index     *index
	agents    []agent
	tick      int
	dt        float64
	perLength float64 // the seconds by which a unit of way weakens a claim
	beats     float64 // dt in the beats of the agent in hand
	// run is made once, since starting a goroutine on a new closure allocates.
	run func()

	spans     []span
	seen      []sighting
	near      []neighbour
	duties    []duty
	planes    []halfPlane
	walls     int // how many of the first maxWalls planes are in use, from the back
	wallsNear []collider.Wallside
}

func (t *team) moveAll(c *Crowd, dt float64) {
	count := c.config.Workers
	if count == 0 {
		count = runtime.GOMAXPROCS(0)
	}
	count = min(count, 1+len(c.index.figures)/(2*batch))
	for len(t.workers) < count {
		t.hire(&c.index)
	}
	t.taken.Store(0)
	t.busy.Add(count)
	for i := count - 1; i >= 0; i-- {
		w := t.workers[i]
		w.agents, w.tick, w.dt, w.perLength = c.agents, c.tick, dt, wayWeight/c.topSpeed
		if i > 0 {
			go w.run()
		} else {
			w.run()
		}
	}
	t.busy.Wait()
}

func (t *team) hire(x *index) {
	const ample = 64
	w := &worker{
		index: x, spans: make([]span, 0, ample), seen: make([]sighting, 0, ample), near: make([]neighbour, 0, ample),
		duties: make([]duty, 0, ample), planes: make([]halfPlane, maxWalls, ample), wallsNear: make([]collider.Wallside, 0, ample),
	}
	w.run = func() {
		defer t.busy.Done()
		for count := int32(len(x.figures)); ; {
			end := t.taken.Add(batch)
			for i := end - batch; i < min(end, count); i++ {
				w.move(&w.agents[x.figures[i].slot], i)
			}
			if end >= count {
				return
			}
		}
	}
	t.workers = append(t.workers, w)
}

// isDue is true for each agent at one tick in every period, a power of two.
func (w *worker) isDue(a *agent, period int) bool { return (w.tick+int(a.id.slot))&(period-1) == 0 }

// move takes one agent through a tick.
func (w *worker) move(a *agent, self int32) {
	if a.flight.active {
		return
	}
	w.beats = w.dt / a.beat(w.dt)
	var wish geom.Vec
	if a.resting {
		w.look(a, self, yieldingGap*a.radius)
	} else {
		w.look(a, self, a.sight)
		wish = w.followRoute(a)
		if a.flight.active {
			return
		}
		if w.isDue(a, 4) {
			w.seekPlace(a, wish)
		}
		a.heading = wish.Unit()
		w.settle(a, wish)
	}
	w.walls, a.grazing = 0, false
	if a.dodging > 0 {
		wish = w.followDodge(a)
	} else if a.resting || a.hasArrived && a.deference > 0 {
		wish = geom.Vec{}
	} else {
		wish = a.wriggle(w.keepRight(a, w.goRound(a, wish)))
	}
	if !a.resting && a.clearance <= a.speed*w.dt && w.isDue(a, 8) {
		w.measureClearance(a)
	}
	if w.giveWay(a, wish); a.resting {
		a.velocity = geom.Vec{}
		return
	}
	a.velocity = w.avoid(a)
	a.at = a.at.Add(a.velocity.Scale(w.dt))
	a.clearance -= float64(a.speed * w.dt)
	w.takeStock(a, wish)
	a.noteHoldUp(w.beats)
}
