package crowd

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gridless/gridless/collider"
)

// An ID names an agent of one crowd until it is removed, and the same agent in a
// clone or a restored copy. It can be stored as text, in JSON and by gob. The zero
// ID names none. The error for an ID that names none wraps [collider.ErrStale].
type ID struct {
	slot   int32
	serial uint32
}

// MarshalText gives a short text such as "12.40".
func (id ID) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%d.%d", id.slot, id.serial), nil }

// UnmarshalText reads what MarshalText gives.
func (id *ID) UnmarshalText(text []byte) error {
	first, second, _ := strings.Cut(string(text), ".")
	slot, badSlot := strconv.ParseUint(first, 10, 31)
	serial, badSerial := strconv.ParseUint(second, 10, 32)
	if badSlot != nil || badSerial != nil {
		return fmt.Errorf("crowd: %q is not an agent's ID, which looks like \"12.40\"", text)
	}
	*id = ID{int32(slot), uint32(serial)}
	return nil
}

// MarshalBinary gives what MarshalText does.
func (id ID) MarshalBinary() ([]byte, error) { return id.MarshalText() }

// UnmarshalBinary reads what MarshalBinary gives.
func (id *ID) UnmarshalBinary(data []byte) error { return id.UnmarshalText(data) }

// find returns the agent that an ID names, or nil.
func (c *Crowd) find(id ID) *agent {
	if id.serial == 0 || int(id.slot) >= len(c.agents) || c.agents[id.slot].id != id {
		return nil
	}
	return &c.agents[id.slot]
}

func (c *Crowd) checkIDs(ids ...ID) error {
	for _, id := range ids {
		if c.find(id) == nil {
			return fmt.Errorf("crowd: %w: there is no agent %d: it was removed, or never added", collider.ErrStale, id.serial)
		}
	}
	return nil
}
