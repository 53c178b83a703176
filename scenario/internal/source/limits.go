package source

// Limits that readers check themselves.
const (
	MaxFileBytes = 64 << 20
	MaxDepth     = 64
	MaxName      = 1000
	// MaxPixels is the most in one image: 8,192 × 8,192.
	MaxPixels = 1 << 26
	MaxAgents = 100_000
	// MaxNumber keeps every square of a coordinate far from overflow.
	MaxNumber = 1e15
)

// A Limit is something of which one load may use only so much.
type Limit uint8

// The limits on a load, over all its files.
const (
	Files Limit = iota
	Bytes
	Cells
	Layers
	Objects
	Positions
	Vertices
	Agents
	Selectors
	Properties
	Crossings
	Sprites
)

var limits = [...]struct {
	most int
	what string
}{
	Files:      {10_000, "files"},
	Bytes:      {256 << 20, "bytes in all files"},
	Cells:      {32 << 20, "cells in all layers (128 MiB decompressed)"},
	Layers:     {50_000, "layers"},
	Positions:  {4_000_000, "points in a level"},
	Objects:    {1_000_000, "objects"},
	Vertices:   {2_000_000, "vertices"},
	Agents:     {MaxAgents, "agents"},
	Selectors:  {1_000, "selector terms"},
	Properties: {4_000_000, "properties that classes give by default"},
	Crossings:  {32 << 20, "steps in finding the inside of polygons"},
	Sprites:    {8 << 20, "tiles to draw"},
}

// Left returns how much of a limit is not yet spent.
func (j *Job) Left(limit Limit) int { return limits[limit].most - j.spent[limit] }

// Spend counts n toward a limit, and fails the load if that passes it. It
// reports whether the load may go on.
func (s Spot) Spend(limit Limit, n int) bool {
	job := s.Job()
	if n > job.Left(limit) {
		s.Fail("this passes the limit of %d %s", limits[limit].most, limits[limit].what)
	} else {
		job.spent[limit] += n
	}
	return !job.Failed()
}

// SpendGrid counts a grid's cells, without overflow.
func (s Spot) SpendGrid(width, height int) bool {
	if width < 0 || height < 0 {
		s.Fail("a size of %d × %d cells is negative", width, height)
		return false
	}
	return s.Spend(Cells, int(min(float64(max(width, 1))*float64(max(height, 1)), 1<<30)))
}
