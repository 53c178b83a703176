package polyanya

// Lessons are what exact searches for one goal have learnt, as in Adaptive A* (Koenig and
// Likhachev, 2005): if the best way costs C and a corner was reached for g, the rest
// from that corner costs at least C − g. The zero Lessons know nothing.
type Lessons struct {
	// rests is indexed by corner.
	rests []float64
}

func (l *Lessons) rest(corner int32) float64 {
	if int(corner) < len(l.rests) {
		return l.rests[corner]
	}
	return 0
}

// Learn adds to the engine's lessons, if it has any, once a search has run to its end.
func (e *Engine) Learn() {
	l := e.Lessons
	if l == nil || e.Best.From == none {
		return
	}
	if l.rests == nil {
		l.rests = make([]float64, e.Size())
	}
	// The queue's keys are rounded, and so the best way is known only that closely.
	best := float64(e.Best.Cost * (1 - 1e-7))
	for i := range e.roots {
		if r := &e.roots[i]; r.edge != none {
			corner := e.Corner(r.edge)
			l.rests[corner] = max(l.rests[corner], best-r.cost)
		}
	}
}
