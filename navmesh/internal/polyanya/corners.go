package polyanya

// corners holds the best root at each corner that has been reached. As a hash table
// of just those, it stays in the cache where an array for the whole mesh would not.
type corners struct {
	slots []cornerSlot
	used  []uint32
	shift uint8
	moved []cornerSlot
}

// A slot is free if its root is 0: the first root is a start.
type cornerSlot struct {
	key  uint64
	root int32
}

// A search begins with a table of 2 to the leastBits slots.
const leastBits = 9

func (c *corners) clear() {
	all := c.slots[:cap(c.slots)]
	for _, i := range c.used {
		all[i] = cornerSlot{}
	}
	c.used = c.used[:0]
	c.resize(leastBits)
}

func (c *corners) resize(bits uint8) {
	if cap(c.slots) < 1<<bits {
		c.slots = make([]cornerSlot, 1<<bits)
	}
	c.slots, c.shift = c.slots[:1<<bits], 64-bits
}

// find returns the place of a key, or where it would go.
func (c *corners) find(key uint64) uint32 {
	i := uint32(key * 0x9e3779b97f4a7c15 >> (c.shift & 63))
	for c.slots[i].root != 0 && c.slots[i].key != key {
		i = (i + 1) & uint32(len(c.slots)-1)
	}
	return i
}

// add fills a free place. The table may then grow.
func (c *corners) add(i uint32, slot cornerSlot) {
	c.slots[i], c.used = slot, append(c.used, i)
	if 4*len(c.used) <= len(c.slots) {
		return
	}
	c.moved = c.moved[:0]
	for _, i := range c.used {
		c.moved, c.slots[i] = append(c.moved, c.slots[i]), cornerSlot{}
	}
	c.resize(64 - c.shift + 2)
	for k, slot := range c.moved {
		c.used[k] = c.find(slot.key)
		c.slots[c.used[k]] = slot
	}
}
