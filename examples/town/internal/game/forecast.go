package game

import (
	"slices"
	"time"

	"github.com/gridless/gridless/crowd"
)

// horizon is how many ticks a forecast looks ahead.
const horizon = 180 / Tick

// A Forecast plays the walk of those selected ahead of time, in a copy of the crowd that has only them.
// A path's cost is one walker's time; a squad also forms up, and files through gates.
type Forecast struct {
	// Outcome is Moving until it is known, and then Arrived or Unreachable; or Waiting for a walk with no end, such as a patrol.
	Outcome crowd.State
	// Tick is that of the outcome.
	Tick int

	ahead *crowd.Crowd
	last  int
}

// Forecast begins one, which takes calls of Advance to finish.
func (g *Game) Forecast() *Forecast {
	f := &Forecast{Outcome: crowd.Moving, Tick: g.Ticks, ahead: g.Crowd.Clone(), last: g.Ticks + horizon}
	for id := range f.ahead.Bodies() {
		if !slices.Contains(g.Selected, id) {
			_ = f.ahead.Remove(id) // It is there.
		}
	}
	return f
}

// Advance looks further ahead, for as much of a frame as can be spared.
func (f *Forecast) Advance(spare time.Duration) error {
	for began := time.Now(); f.Outcome == crowd.Moving && time.Since(began) < spare; {
		if err := f.ahead.Step(Tick); err != nil {
			f.Outcome = crowd.Unreachable
			return err
		}
		f.Tick++
		f.Outcome = f.outcome()
	}
	return nil
}

func (f *Forecast) outcome() crowd.State {
	outcome := crowd.Arrived
	for _, body := range f.ahead.Bodies() {
		switch {
		case body.State == crowd.Unreachable:
			return body.State
		case body.State != crowd.Arrived:
			outcome = crowd.Moving
		}
	}
	if outcome == crowd.Moving && f.Tick >= f.last {
		return crowd.Waiting
	}
	return outcome
}
