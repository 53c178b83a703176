// Package edits tells where two versions of a world differ, before any mesh of them is made.
package edits

import "github.com/gridless/gridless/geom"

// An Edit is an area in which a shape or the end of a link has come or gone.
type Edit struct {
	Area geom.Rect
	// Closes is set if one may no longer be able to walk there, and Opens if a way may have got cheaper.
	Closes, Opens bool
	// Terrain is set for a region, which closes ground only to those who keep off its kind.
	Terrain bool
}

// A Snapshot is a *collider.Snapshot.
type Snapshot interface{ Checksum() uint64 }

// Append appends what differs between two snapshots. That depends on their shapes and handles
// alone. It is false if their bounds differ, or the like. Package collider sets it.
var Append func(list []Edit, before, after Snapshot) ([]Edit, bool)
