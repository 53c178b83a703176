package collider

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/gridless/gridless/internal/wire"
)

// An ID is the handle of a collider, a region, a link, a deck or a shape of the floor.
// It is comparable, and the zero ID is none. It can be stored or sent, as text or in binary: it names the
// same item on every peer that made the same edits, in a loaded save, and when
// edits are made again after a rollback.
//
// Once its item is removed an ID is stale for good in that world. In a world
// that made another item in its place it is stale too, but for a chance of 2⁻²⁴.
type ID struct {
	// serial counts the items that the world has made, over a tag: a digest of this one as first given.
	serial uint64
	slot   int32
	role   role
}

const (
	tagBits = 24
	idBytes = 1 + 4 + 8
	noID    = "the zero ID"
)

type role uint8

const (
	colliderRole role = iota
	regionRole
	linkRole
	floorRole
	deckRole
	roles
)

var roleNames = [roles]string{"collider", "region", "link", "floor", "deck"}

func (r role) String() string { return roleNames[r] }

// String names the item in messages, as in "collider 12.57.9f3a2c". No two handles print alike.
func (id ID) String() string {
	if id == (ID{}) {
		return noID
	}
	return fmt.Sprintf("%v %d.%d.%06x", id.role, id.slot, id.serial>>tagBits, id.serial&(1<<tagBits-1))
}

// MarshalText returns what [ID.String] does, and nothing for the zero ID.
func (id ID) MarshalText() ([]byte, error) {
	if id == (ID{}) {
		return []byte{}, nil
	}
	return []byte(id.String()), nil
}

// UnmarshalText reads what [ID.MarshalText] wrote.
func (id *ID) UnmarshalText(text []byte) error {
	var read ID
	if len(text) > 0 {
		var count, tag uint64
		name, numbers, _ := strings.Cut(string(text), " ")
		_, err := fmt.Sscanf(numbers, "%d.%d.%x", &read.slot, &count, &tag)
		read.role, read.serial = role(slices.Index(roleNames[:], name)), count<<tagBits|tag
		if err != nil || !read.isIssued() || read.String() != string(text) {
			return fmt.Errorf("collider: %.60q is not a handle, such as \"collider 12.57.9f3a2c\"", text)
		}
	}
	*id = read
	return nil
}

// AppendBinary appends the handle's 13 bytes.
func (id ID) AppendBinary(dst []byte) ([]byte, error) {
	dst = binary.LittleEndian.AppendUint32(append(dst, byte(id.role)), uint32(id.slot))
	return binary.LittleEndian.AppendUint64(dst, id.serial), nil
}

// MarshalBinary returns the handle's 13 bytes.
func (id ID) MarshalBinary() ([]byte, error) { return id.AppendBinary(nil) }

// UnmarshalBinary reads what [ID.MarshalBinary] wrote.
func (id *ID) UnmarshalBinary(data []byte) error {
	if len(data) != idBytes {
		return fmt.Errorf("collider: a handle has %d bytes, not %d", idBytes, len(data))
	}
	read := ID{binary.LittleEndian.Uint64(data[5:]), int32(binary.LittleEndian.Uint32(data[1:])), role(data[0])}
	if read != (ID{}) && !read.isIssued() {
		return fmt.Errorf("collider: the bytes %x are not a handle", data)
	}
	*id = read
	return nil
}

// isIssued reports whether some world could have made the handle.
func (id ID) isIssued() bool {
	return id.role < roles && id.slot >= 0 && uint64(id.slot) < id.serial>>tagBits
}

// digest leaves a hash as it is for the zero ID.
func (id ID) digest(h wire.Hash) wire.Hash {
	if id == (ID{}) {
		return h
	}
	return h.Word(id.serial).Word(uint64(id.slot)<<8 | uint64(id.role))
}
