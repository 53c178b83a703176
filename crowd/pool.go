package crowd

// A pool numbers things and uses them again, with the memory that they hold.
type pool[T any, P interface {
	*T
	setIndex(int32)
}] struct {
	all  []P
	free []int32
}

// pooled, embedded, is a thing's number in its pool.
type pooled struct{ index int32 }

func (p *pooled) setIndex(i int32) { p.index = i }

func (p *pool[T, P]) take() P {
	if last := len(p.free) - 1; last >= 0 {
		thing := p.all[p.free[last]]
		p.free = p.free[:last]
		return thing
	}
	thing := P(new(T))
	thing.setIndex(int32(len(p.all)))
	p.all = append(p.all, thing)
	return thing
}

func (p *pool[T, P]) give(index int32) { p.free = append(p.free, index) }
