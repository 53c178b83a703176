package work_test

import (
	"math"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridless/gridless/internal/work"
)

func TestAJobEndsByItsTotalAlone(t *testing.T) {
	for _, each := range []int{1, 7, 70, 700} {
		job := work.Start(func(meter *work.Meter) {
			for range 700 / each {
				meter.Spend(each)
			}
		})
		calls, total := 0, 0
		for done := false; !done; calls++ {
			var used int
			used, done = job.Resume(64)
			total += used
		}
		assert.Equal(t, 11, calls)
		assert.Equal(t, 700, total)
	}
}

func TestAnyBudgetWillDo(t *testing.T) {
	job := work.Start(func(meter *work.Meter) { meter.Spend(5) })
	_, done := job.Resume(-3)
	assert.False(t, done)
	used, done := job.Resume(math.MaxInt)
	assert.True(t, done)
	assert.Equal(t, 5, used)
}

func TestAForgottenJobIsUnwound(t *testing.T) {
	unwound := make(chan bool, 1)
	work.Start(func(meter *work.Meter) {
		defer close(unwound)
		meter.Spend(2)
		t.Error("the job went on")
	}).Resume(1)
	for {
		runtime.GC()
		select {
		case <-unwound:
			return
		default:
		}
	}
}
