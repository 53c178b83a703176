package workload

import (
	"testing"
	"time"
)

// A Tally sums up the times of like tasks.
type Tally struct {
	count      int
	sum, worst float64
}

// Time does a task and notes how long it took.
func (t *Tally) Time(task func()) {
	began := time.Now()
	task()
	took := float64(time.Since(began)) / float64(time.Microsecond)
	t.count, t.sum, t.worst = t.count+1, t.sum+took, max(t.worst, took)
}

// Report gives the mean and the worst time.
func (t *Tally) Report(b *testing.B, what string) {
	b.ReportMetric(t.sum/float64(t.count), "µs/"+what)
	b.ReportMetric(t.worst, "µs/worst-"+what)
}
