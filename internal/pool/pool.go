// Package pool keeps scratch memory between queries. Unlike sync.Pool it gives
// nothing up to the garbage collector, so a warm query never allocates.
package pool

import (
	"sync"
	"sync/atomic"
)

// Of holds as many values as were ever in use at once. The zero Of is ready.
type Of[T any] struct {
	first atomic.Pointer[T]
	mutex sync.Mutex
	rest  []*T
}

// Get returns a value that was put back earlier, or a zero one.
func (p *Of[T]) Get() *T {
	if value := p.first.Swap(nil); value != nil {
		return value
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.rest) == 0 {
		return new(T)
	}
	value := p.rest[len(p.rest)-1]
	p.rest = p.rest[:len(p.rest)-1]
	return value
}

// Put hands a value back. It is the next to be handed out, so nested users each get their own again.
func (p *Of[T]) Put(value *T) {
	if value = p.first.Swap(value); value == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.rest = append(p.rest, value)
}
