package report

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/gridless/gridless/geom"
)

// A Finding is something that a level's designer should know, in plain words.
type Finding struct {
	Kind  FindingKind `json:"kind"`
	Grade Grade       `json:"grade"`
	Text  string      `json:"text"`
	At    *Point      `json:"at,omitempty"`
	// Deck is the sheet that At is on.
	Deck string `json:"deck,omitempty"`
	Location
	// Cause is the index of the finding that this one follows from, whose text tells of it too.
	Cause *int `json:"cause,omitempty"`
	// Key names the finding until their order is settled, and Because is the key of its cause, or 0.
	Key, Because int `json:"-"`
	// Worse is set for what the baseline did not have.
	Worse bool `json:"worse,omitempty"`
	// Why is the reason for which it was accepted.
	Why string `json:"why,omitempty"`
	// Culprit is the thing that shuts the way, if that is more than a piece of the walls.
	Culprit *Culprit `json:"culprit,omitempty"`
	// Name and Object are those of a place.
	Name   string  `json:"name,omitempty"`
	Object *Object `json:"object,omitempty"`
	// Area is that of a piece of ground, or of all that lies behind a gap or a link.
	Area float64 `json:"area,omitempty"`
	// Width is that of a gap. Across is the line from side to side of the gap or wall that
	// is to blame, Between the objects at its ends, and Radius that of the body that it stops.
	Width   float64   `json:"width,omitempty"`
	Across  *[2]Point `json:"across,omitempty"`
	Between []Object  `json:"between,omitempty"`
	Radius  float64   `json:"radius,omitempty"`
	// Growth is that of the walk which has grown the most, in percent.
	Growth float64 `json:"growth,omitempty"`
	// Spacing is the coarsest that serves; 0 if none does.
	Spacing float64 `json:"spacing,omitempty"`
	// Planner is set if the finding is about that one alone.
	Planner string `json:"planner,omitempty"`
	// Trips are indexes of the trips concerned.
	Trips []int `json:"trips,omitempty"`
	// Picture is the file of its close-up.
	Picture string `json:"picture,omitempty"`
	// Extent is the ground that the finding is about, where that is more than a point.
	Extent []Point `json:"-"`
	// Holds reports whether a point is on the piece of ground that the finding is about. It is nil for others.
	Holds func(geom.Vec) bool `json:"-"`
	// Before and Now are the two ways of a walk that has grown.
	Before, Now []Point `json:"-"`
}

// A Culprit is a thing, and where it stands in the editor.
type Culprit struct {
	Object
	Location
}

// A Location leads to a point in the level's editor. It is zero without one.
type Location struct {
	// Pixel is in the editor's own coordinates: for a map of the earth, longitude and latitude.
	Pixel *Point  `json:"pixel,omitempty"`
	Cell  *[2]int `json:"cell,omitempty"`
	// Level is the LDtk level, or the map of a Tiled world, from whose corner the two count.
	Level string `json:"level,omitempty"`
	// Where says all that in words, with the objects concerned.
	Where string `json:"where,omitempty"`
}

// An Object is a thing as its editor knows it. What is made of cells has only a layer.
type Object struct {
	ID    string `json:"id,omitempty"`
	Name  string `json:"name,omitempty"`
	Class string `json:"class,omitempty"`
	Layer string `json:"layer,omitempty"`
}

// FindingKind sorts findings for programs.
type FindingKind string

// The kinds of finding.
const (
	GapTooNarrow     FindingKind = "gap-too-narrow"
	CutOffGround     FindingKind = "cut-off-ground"
	UnreachablePlace FindingKind = "unreachable-place"
	NoWayBack        FindingKind = "no-way-back"
	WarpToNowhere    FindingKind = "warp-to-nowhere"
	UnreachableMap   FindingKind = "unreachable-map"
	LongerWalk       FindingKind = "longer-walk"
	StaleAcceptance  FindingKind = "stale-acceptance"
	StartsApart      FindingKind = "starts-apart"
	NothingSolid     FindingKind = "nothing-solid"
	NoGround         FindingKind = "no-ground"
	BlockedLink      FindingKind = "blocked-link"
	BlockedStart     FindingKind = "blocked-start"
	BlockedGoal      FindingKind = "blocked-goal"
	UnreachableGoal  FindingKind = "unreachable-goal"
	Stranded         FindingKind = "stranded"
	GapMissed        FindingKind = "gap-missed"
	Collision        FindingKind = "collision"
	CoarsestSpacing  FindingKind = "coarsest-spacing"
)

// FindingKinds lists them all. Findings of one grade stand in this order.
var FindingKinds = []FindingKind{
	NoGround, NothingSolid, UnreachableMap, WarpToNowhere, BlockedStart, GapTooNarrow, CutOffGround, UnreachablePlace, UnreachableGoal, NoWayBack, StartsApart,
	LongerWalk, BlockedLink, StaleAcceptance, BlockedGoal, Stranded, GapMissed, Collision, CoarsestSpacing,
}

// A Grade says how much a finding matters.
type Grade string

// The grades. Advice is about the planners, and not about the level.
const (
	Grave  Grade = "grave"
	Minor  Grade = "minor"
	Advice Grade = "advice"
)

// Doubt stands beside the grades and kinds on which a run can fail.
const Doubt = "doubt"

// Grades lists them all, the worst first.
var Grades = []Grade{Grave, Minor, Advice}

// Sentences is the finding's text, with the way to it in the editor.
func (f Finding) Sentences() string {
	if f.Where == "" {
		return f.Text
	}
	return f.Text + " " + f.Where
}

// A Headline is a finding as readers get it. If it has a place, Tag is the
// number that marks it on the pictures.
type Headline struct {
	Finding
	Tag string
}

// Arrange puts the findings in order, what got worse and then the gravest first, and has each point to its cause.
func (s *Scenario) Arrange() {
	rank := func(f Finding) int {
		if f.Worse && f.Because == 0 {
			return -1
		}
		return 0
	}
	slices.SortStableFunc(s.Findings, func(a, b Finding) int {
		return cmp.Or(slices.Index(Grades, a.Grade)-slices.Index(Grades, b.Grade), rank(a)-rank(b),
			slices.Index(FindingKinds, a.Kind)-slices.Index(FindingKinds, b.Kind))
	})
	indexOf := map[int]int{}
	for i, f := range s.Findings {
		indexOf[f.Key] = i
	}
	for i, f := range s.Findings {
		s.Findings[i].Cause = nil
		if cause, known := indexOf[f.Because]; known && f.Because != 0 {
			s.Findings[i].Cause = &cause
		}
	}
}

// Causes returns the findings that follow from no other.
func (s *Scenario) Causes() []Finding {
	return slices.DeleteFunc(slices.Clone(s.Findings), func(f Finding) bool { return f.Cause != nil })
}

// Leading says of each finding whether it is a cause, and among the first few of its kind and grade.
func (s *Scenario) Leading() []bool {
	type sort struct {
		FindingKind
		Grade
	}
	leading, seen := make([]bool, len(s.Findings)), map[sort]int{}
	for i, finding := range s.Findings {
		if finding.Cause != nil {
			continue
		}
		key, most := sort{finding.Kind, finding.Grade}, 3
		if finding.Grade == Grave {
			most = 5
		}
		seen[key]++
		leading[i] = seen[key] <= most || finding.Kind == CoarsestSpacing || finding.Worse && seen[key] <= 3*most
	}
	return leading
}

// Tags numbers the leading findings that have a place. The others get "".
func (s *Scenario) Tags() []string {
	tags, count := make([]string, len(s.Findings)), 0
	for i, leading := range s.Leading() {
		if leading && s.Findings[i].At != nil {
			count++
			tags[i] = strconv.Itoa(count)
		}
	}
	return tags
}

// Headlines returns the leading findings, and then the other causes.
func (s *Scenario) Headlines() (headlines []Headline, rest []Finding) {
	tags := s.Tags()
	for i, leading := range s.Leading() {
		if leading {
			headlines = append(headlines, Headline{s.Findings[i], tags[i]})
		} else if s.Findings[i].Cause == nil {
			rest = append(rest, s.Findings[i])
		}
	}
	return headlines, rest
}

// Graded counts the causes of a grade.
func (s *Scenario) Graded(grade Grade) (count int) {
	for _, finding := range s.Findings {
		if finding.Grade == grade && finding.Cause == nil {
			count++
		}
	}
	return count
}

var nouns = map[FindingKind][2]string{
	GapTooNarrow: {"gap too narrow", "gaps too narrow"}, CutOffGround: {"piece of cut-off ground", "pieces of cut-off ground"},
	UnreachablePlace: {"place out of reach", "places out of reach"}, NoWayBack: {"one-way trap", "one-way traps"},
	BlockedLink:  {"blocked link", "blocked links"},
	BlockedStart: {"blocked start", "blocked starts"}, BlockedGoal: {"blocked goal", "blocked goals"},
	UnreachableGoal: {"goal out of reach", "goals out of reach"}, GapMissed: {"gap that a grid misses", "gaps that a grid misses"},
	Stranded: {"run with stranded agents", "runs with stranded agents"}, Collision: {"planner that collides", "planners that collide"},
	StartsApart:   {"start that is apart from the first", "starts that are apart from the first"},
	WarpToNowhere: {"warp to nowhere", "warps to nowhere"}, UnreachableMap: {"map out of reach", "maps out of reach"},
	LongerWalk: {"longer walk", "longer walks"}, StaleAcceptance: {"acceptance that no longer applies", "acceptances that no longer apply"},
	NothingSolid: {"level with nothing solid"}, NoGround: {"level with no ground"},
}

// Tally sums the causes up, as "2 gaps too narrow and 1 place out of reach". A spacing that serves is no fault, and is left out.
func Tally(findings []Finding) string {
	var parts []string
	for _, kind := range FindingKinds {
		count := len(slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool { return f.Kind != kind || f.Cause != nil }))
		if count > 0 && kind != CoarsestSpacing {
			parts = append(parts, strconv.Itoa(count)+" "+nouns[kind][min(count-1, 1)])
		}
	}
	return List(parts)
}
