//go:build unix

package gridless_test

import (
	"syscall"
	"time"
)

func init() {
	cpuTime = func() time.Duration {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for a bad argument.
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
}
