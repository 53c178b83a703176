// Package work spreads a long computation over frames. It is written as plain code that
// tells a [Meter] what it does, and runs as a coroutine that pauses when its budget is spent.
//
// A unit of work is about one expansion of a search: a fifth of a microsecond.
package work

import (
	"cmp"
	"iter"
	"math"
	"math/bits"
	"runtime"
	"slices"
)

// A Meter counts the work of a [Job]. A nil *Meter counts nothing, and never pauses.
type Meter struct {
	// granted and spent are totals, so a debt carries over to the next budget.
	granted, spent int64
	pause          func(struct{}) bool
}

// Unlimited returns a meter that counts, and never pauses.
func Unlimited() *Meter { return &Meter{granted: math.MaxInt64} }

// Spent returns the work counted so far.
func (m *Meter) Spent() int64 {
	if m == nil {
		return 0
	}
	return m.spent
}

// Spend counts work, and pauses until the budgets so far cover it. Hold no lock across it.
func (m *Meter) Spend(units int) {
	if m != nil {
		m.spend(units)
	}
}

// Tick counts one turn, by its number, of a loop whose turns take a few nanoseconds.
func (m *Meter) Tick(turn int) {
	if turn%64 == 63 {
		m.Spend(1)
	}
}

// An Allowance is a fixed amount of work, for a step whose true amount differs between peers.
// The step may pause as it draws on it, and all count the same once it is closed.
type Allowance struct {
	meter *Meter
	left  int
}

// Allow returns an allowance of so many units.
func (m *Meter) Allow(units int) Allowance { return Allowance{m, units} }

// Spend counts work, as far as any of the allowance is left.
func (a *Allowance) Spend(units int) {
	units = min(units, a.left)
	a.left -= units
	a.meter.Spend(units)
}

// Close counts the rest.
func (a *Allowance) Close() { a.Spend(a.left) }

// dropped unwinds a job that will not be resumed.
type dropped struct{}

func (m *Meter) spend(units int) {
	for m.spent += int64(units); m.spent > m.granted; {
		if !m.pause(struct{}{}) {
			panic(dropped{})
		}
	}
}

// A Job is a computation under way, for one goroutine at a time. It is done in the first
// call at which the budgets so far cover its total, however that was divided among its Spends.
type Job struct {
	meter *Meter
	next  func() (struct{}, bool)
	stop  func()
	done  bool
}

// Start returns a job that has yet to do anything. The garbage collector drops an
// unfinished one, unless run itself can reach the Job.
func Start(run func(*Meter)) *Job {
	meter := &Meter{}
	next, stop := iter.Pull(func(pause func(struct{}) bool) {
		defer func() {
			if cause := recover(); cause != nil && cause != (dropped{}) {
				panic(cause)
			}
		}()
		meter.pause = pause
		run(meter)
	})
	j := &Job{meter: meter, next: next, stop: stop}
	runtime.AddCleanup(j, func(stop func()) { stop() }, stop)
	return j
}

// mostBudget is more than any job takes, and keeps the total from overflowing.
const mostBudget = 1 << 50

// Resume goes on for a budget of work, and returns how much of that it used.
func (j *Job) Resume(budget int) (used int, done bool) {
	if j.done {
		return 0, true
	}
	before := j.meter.granted
	j.meter.granted += min(max(int64(budget), 0), mostBudget)
	_, paused := j.next()
	j.done = !paused
	return int(max(min(j.meter.spent, j.meter.granted)-before, 0)), j.done
}

// Spent returns the work that the job has counted so far.
func (j *Job) Spent() int64 { return j.meter.spent }

// Drop ends the job where it is paused, running its deferred calls.
func (j *Job) Drop() {
	j.done = true
	j.stop()
}

// SortFunc sorts as [slices.SortFunc] does. It counts a unit for each element, whatever their order.
func SortFunc[T any](m *Meter, list []T, compare func(a, b T) int) {
	allowance, comparisons, each := m.Allow(len(list)), 0, bits.Len(uint(len(list)))+2
	if m == nil || m.spent+int64(len(list)) <= m.granted {
		slices.SortFunc(list, compare)
	} else {
		slices.SortFunc(list, func(a, b T) int {
			if comparisons++; comparisons%each == 0 {
				allowance.Spend(1)
			}
			return compare(a, b)
		})
	}
	allowance.Close()
}

// Sort is SortFunc for numbers, and quicker where it need not pause.
func Sort[T cmp.Ordered](m *Meter, list []T) {
	if m != nil && m.spent+int64(len(list)) > m.granted {
		SortFunc(m, list, cmp.Compare)
		return
	}
	slices.Sort(list)
	m.Spend(len(list))
}
