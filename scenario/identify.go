package scenario

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gridless/gridless/scenario/internal/geojson"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tiled"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// identify tells a file's format, and parses it if it is XML or JSON. Of a
// known kind of file that can't be loaded, it says what it is.
func identify(file *source.File) (format Format, root tree.Value, other string) {
	if file.PNG != nil {
		return Mask, root, ""
	} else if other := foreignText(file); other != "" {
		return JSON, root, other
	} else if isMovingAI(file) {
		return MovingAI, root, ""
	}
	root = tiled.Parse(file)
	if root.Kind == tree.List && listsTypes(root) {
		return JSON, root, tiledTypes
	} else if root.Kind != tree.Map {
		root.Want("an object in { }")
	}
	object := root.Object()
	kind := source.Fold(object.Get("type").Raw)
	switch other = otherObject(object, kind); {
	case other != "":
	case kind == "map" || object.Has("tilewidth") && object.Has("layers") || file.Extension() == ".tmj" || tiled.IsWorld(object):
		return Tiled, root, ""
	case object.Has("jsonVersion") || object.Has("defs") && object.Has("levels") || file.Extension() == ".ldtk":
		return LDtk, root, ""
	case geojson.IsType(kind) || file.Extension() == ".geojson":
		return GeoJSON, root, ""
	}
	return JSON, root, other
}

const (
	tiledTypes = "Tiled's list of custom types; load a map of its project"
	// asMask is what any tool can be made to export.
	asMask   = "a picture of what is solid, in black on white, as PNG"
	ogmo     = "a file of Ogmo Editor, which is not read; export the level's collision layer as " + asMask
	overpass = "raw OpenStreetMap data; export it as GeoJSON, from Overpass Turbo or with osmtogeojson"
)

func otherObject(o tree.Object, kind string) string {
	switch {
	case kind == "tileset" || kind == "template":
		return "a Tiled " + kind + "; load the map that uses it"
	case kind == "" && o.Has("tilewidth") && !o.Has("layers") && (o.Has("tiles") || o.Has("image")): // Before version 1.0.
		return "a Tiled tileset; load the map that uses it"
	case kind == "objecttypes":
		return tiledTypes
	case o.Has("folders") && (o.Has("propertyTypes") || o.Has("extensionsPath")), o.Has("fileStates"), strings.HasPrefix(o.File.Extension(), ".tiled-"):
		return "a project or session of Tiled; load one of its maps"
	case o.Has("layerInstances"):
		return "one level of an LDtk project; load the .ldtk file, and pick the level by name"
	case o.Has("identifier") && o.Has("neighbourLevels"):
		return "part of LDtk's simplified export; load the .ldtk file"
	case o.Has("ogmoVersion"):
		return ogmo
	case o.Has("elements") && (o.Has("generator") || o.Has("osm3s") || !o.Has("colliders")):
		return overpass
	case kind == "topology":
		return "TopoJSON; convert it to GeoJSON, as with topo2geo"
	case o.Has("resourceType") && o.Has("resourceVersion"):
		return "a file of GameMaker, which is not read; export the room as " + asMask
	case o.Has("frames") && o.Has("meta"):
		return "the index of a sprite sheet"
	case o.Has("scenarios") && !o.Has("trips") && !o.Has("colliders"):
		return "a report"
	case o.Has("$schema") && o.Has("properties"):
		return "a JSON Schema"
	}
	return ""
}

// listsTypes knows propertytypes.json and objecttypes.json, which may be empty.
func listsTypes(list tree.Value) bool {
	for item := range list.Items() {
		if item.Kind != tree.Map {
			return false
		}
		o := item.Object()
		return o.Has("name") && (o.Has("members") || o.Has("values") || o.Has("color") && o.Has("properties"))
	}
	return strings.Contains(strings.ToLower(path.Base(list.File.Name)), "types")
}

var rootTag = regexp.MustCompile(`(?s)^(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\])?>)*<(?:\w+:)?(\w+)`)

// foreignText knows the files of other tools that are not JSON.
func foreignText(file *source.File) string {
	head, tag := strings.TrimSpace(file.Text[:min(len(file.Text), 4096)]), ""
	if found := rootTag.FindStringSubmatch(head); found != nil {
		tag = strings.ToLower(found[1])
	}
	switch {
	case strings.HasPrefix(head, "[gd_scene") || strings.HasPrefix(head, "[gd_resource") || path.Base(file.Name) == "project.godot":
		return "a file of Godot, which is not read; export the level as a Tiled map, or as " + asMask
	case strings.HasPrefix(head, "%YAML") && strings.Contains(head, "!u!"):
		return "a file of Unity, which is not read; load the Tiled or LDtk file that it was made from, or export " + asMask
	case tag == "svg":
		return "an SVG drawing, which is not read; export " + asMask
	case tag == "osm":
		return overpass
	case tag == "kml" || tag == "gpx":
		return "a " + strings.ToUpper(tag) + " file; convert it to GeoJSON, as with ogr2ogr"
	case tag != "map" && slices.Contains([]string{".oel", ".oep"}, file.Extension()):
		return ogmo
	}
	return ""
}

func isMovingAI(file *source.File) bool {
	head := strings.ToLower(fmt.Sprintf("%.8s", strings.TrimSpace(file.Text)))
	if strings.HasPrefix(head, "{") || strings.HasPrefix(head, "<") {
		return false
	}
	return file.Extension() == ".map" || strings.HasPrefix(head, "type ") || isScen(file)
}

func isScen(file *source.File) bool {
	return file.Extension() == ".scen" || strings.HasPrefix(strings.TrimSpace(file.Text), "version ")
}
