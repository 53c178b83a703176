package geom

// Iso is an isometric view of the ground. The unit square of the ground
// appears as a diamond of TileWidth × TileHeight pixels, with +X running down
// to the right and +Y down to the left. A size of 0 stands for 2 × 1.
//
// Plan on the ground, and project only to draw: on the screen, equal
// distances look unequal.
type Iso struct {
	TileWidth, TileHeight float64
	// Origin is where the ground's (0, 0) appears on the screen.
	Origin Vec
	// Rise is how many pixels up the screen a unit of height appears. 0 stands for TileHeight.
	Rise float64
}

// ToScreen returns where a point of the ground appears.
func (iso Iso) ToScreen(ground Vec) Vec {
	half := iso.halfTile()
	return iso.Origin.Add(Vec{float64((ground.X - ground.Y) * half.X), float64((ground.X + ground.Y) * half.Y)})
}

// Raised returns where a point appears that is at a height over the ground, as on a deck.
func (iso Iso) Raised(ground Vec, height float64) Vec {
	rise := iso.Rise
	if rise == 0 {
		rise = 2 * iso.halfTile().Y
	}
	return iso.ToScreen(ground).Sub(Vec{0, float64(height * rise)})
}

// ToGround returns the point of the ground that appears at a place on the screen.
func (iso Iso) ToGround(screen Vec) Vec {
	half, from := iso.halfTile(), screen.Sub(iso.Origin)
	across, down := from.X/half.X, from.Y/half.Y
	return Vec{down + across, down - across}.Scale(0.5)
}

func (iso Iso) halfTile() Vec {
	if iso.TileWidth == 0 || iso.TileHeight == 0 {
		return Vec{1, 0.5}
	}
	return Vec{iso.TileWidth, iso.TileHeight}.Scale(0.5)
}
