package tiled

import (
	"path"
	"slices"
	"strings"

	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// types are the classes and enums of the project that a map belongs to.
// The project is looked for only once the map names one.
type types struct {
	mapFile *source.File
	byName  map[string][]*customType
	level   *level.Level
}

// A customType is a class or an enum.
type customType struct {
	// uses says what may be of this type: "property", "object", "tile" and so on.
	uses    []string
	members []value
	// defaults holds the members, once they are asked for.
	defaults *level.Properties

	isEnum, isFlags, isNumbered bool
	values                      []string
}

func (a *atlas) typesFor(file *source.File) *types {
	folder := path.Dir(file.Name)
	if a.projects[folder] == nil {
		a.projects[folder] = &types{mapFile: file, level: &a.level}
	}
	return a.projects[folder]
}

// find returns the type of a name that serves one of some uses, or nil.
func (t *types) find(name string, uses ...string) *customType {
	if name == "" {
		return nil
	} else if t.byName == nil {
		t.byName = map[string][]*customType{}
		t.openProject()
	}
	for _, found := range t.byName[name] {
		if slices.ContainsFunc(uses, func(use string) bool { return slices.Contains(found.uses, use) }) {
			return found
		}
	}
	return nil
}

// openProject reads the nearest project, in the map's folder or one above. A map does not name its project.
func (t *types) openProject() {
	at := t.mapFile.Whole()
	for up := range t.mapFile.Depth() + 1 {
		folder := strings.Repeat("../", up)
		names, _ := at.Beside(folder) // A folder that can't be listed has none.
		projects := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return !strings.EqualFold(path.Ext(name), ".tiled-project") || strings.HasPrefix(name, "._") // The latter is macOS's metadata.
		})
		if len(projects) > 1 {
			at.Job().Warn("there are several Tiled projects; the defaults of classes were taken from the first of %s", source.List(projects))
		}
		if len(projects) > 0 {
			t.readProject(tree.ParseJSON(at.Open(folder + projects[0])).Object())
			if note := "classes and enums are those of " + source.Quote(projects[0]); len(t.byName) > 0 && !slices.Contains(t.level.Notes, note) {
				t.level.Notes = append(t.level.Notes, note)
			}
			return
		}
	}
}

func (t *types) readProject(project tree.Object) {
	for v := range project.Get("propertyTypes").Items() {
		o := v.Object()
		added := &customType{
			uses: o.Get("useAs").Texts(), members: readValues(o.Get("members"), "value"), isEnum: source.Fold(o.Get("type").Text()) == "enum",
			isFlags: o.Get("valuesAsFlags").Bool(), isNumbered: source.Fold(o.Get("storageType").Text()) == "int",
		}
		for value := range o.Get("values").Items() {
			added.values = append(added.values, value.Text())
		}
		if !o.Has("useAs") {
			added.uses = []string{"property"}
		}
		t.add(o, added)
	}

	// Before version 1.9, the classes of objects had a file of their own.
	reference := project.Get("objectTypesFile")
	if reference.Text() == "" {
		return
	} else if names, _ := reference.Beside(path.Dir(reference.Text())); !slices.Contains(names, path.Base(reference.Text())) {
		reference.Job().Warn("the Tiled project's object types were not used: there is no file %s", source.Quote(reference.Text()))
		return
	}
	list, key := Parse(reference.Open(reference.Text())), "value"
	if list.Kind == tree.Map {
		list, key = list.Object().Get("types"), "default"
	}
	for v := range list.Items() {
		o := v.Object()
		t.add(o, &customType{uses: []string{"object", "tile"}, members: readValues(o.Get("properties"), key)})
	}
}

func (t *types) add(o tree.Object, added *customType) {
	o.Spend(source.Objects, 1)
	name := o.Get("name").Text()
	t.byName[name] = append(t.byName[name], added)
}
