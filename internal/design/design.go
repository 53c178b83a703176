// Package design carries what loading learns about a level, beyond its world, to the
// review. Games need none of it, so it is no part of package scenario's API.
package design

import (
	"path"
	"slices"
	"strings"

	"github.com/gridless/gridless/geom"
)

// A Carrier is embedded in a scenario, and holds its Level out of users' sight.
type Carrier struct{ level Level }

func (c *Carrier) carried() *Level { return &c.level }

// Of returns the Level of a scenario.
func Of(scenario interface{ carried() *Level }) *Level { return scenario.carried() }

// A Level is what is known of one map.
type Level struct {
	// Watched are the files and folders in which a change may change the load.
	Watched []string
	// AutomapRules marks a Tiled map that holds rules for automapping, and is no level to play.
	AutomapRules bool
	// MultiAgent marks a Moving AI .scen whose trips look meant to be made at once.
	MultiAgent bool
	// Paint is nil for a scenario with no level.
	Paint Paint
}

// Paint tells a level's ground from the void about it.
type Paint interface {
	// Painted is false where a Tiled map has no tile but those of wholly solid layers.
	// If the map's ground is not painted with tiles at all, and in other formats, it is true everywhere.
	Painted(ground geom.Vec) bool
}

var extensions = []string{".json", ".jsonc", ".tmx", ".tmj", ".ldtk", ".world", ".geojson", ".map", ".scen"}

// HasExtension reports whether a file's name ends as those of scenarios and levels
// do. It serves to scan a folder, so it leaves out images, which are seldom masks.
func HasExtension(name string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}
