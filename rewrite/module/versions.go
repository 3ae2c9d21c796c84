package module

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/tfmend/tfmend/rewrite/deployment/constraint"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Feature is the first version of each engine that can do something.
type Feature struct{ Terraform, OpenTofu string }

// AnyOpenTofu is OpenTofu's first version, which has all that Terraform 1.5 has.
// For such a feature, Terraform's floor serves both engines.
const AnyOpenTofu = "1.6"

// Support says what it takes for a module to use a feature.
type Support struct {
	Obstacle string  // names the constraint that rules the feature out, or is ""
	Floors   []Floor // the constraints that must rise
}

// Floor is a required_version and the constraint that it must become.
type Floor struct {
	Value  syntax.Expr
	Raised string
}

// limit is a required_version, as it is on disk.
type limit struct{ constraint, path string }

// limits is what a directory says about the engines that may run it.
type limits struct {
	once     sync.Once
	engine   Engine
	required []limit
	errors   []*diag.Diagnostic
}

func (w *Workspace) limitsOf(dir string) *limits {
	return w.limitsFrom(dir, func() *Module { return w.loadConfig(dir) })
}

func (w *Workspace) limitsFrom(dir string, load func() *Module) *limits {
	stored, _ := w.limits.LoadOrStore(dir, new(limits))
	l := stored.(*limits)
	l.once.Do(func() {
		m := load()
		l.engine = m.evidentEngine()
		for _, value := range m.requiredVersions() {
			text, _ := value.StringLiteral()
			l.required = append(l.required, limit{text, fmt.Sprintf("%s:%d", m.Show(value.File().Path), value.File().Line(value.Arg.Range.Start.Byte))})
		}
		l.errors = m.Errors()
	})
	return l
}

// requiredVersions returns the constraints in force: an override replaces all before it.
func (m *Module) requiredVersions() (values []syntax.Expr) {
	for _, b := range m.Blocks("terraform", "required_version") {
		if value := b.Get("required_version"); value.Exists() {
			if m.File(b.File.Path).Override && len(values) > 0 && values[0].File() != b.File {
				values = nil
			}
			values = append(values, value)
		}
	}
	return values
}

// Supports looks at the module's constraints, at those of its callers at any
// depth, and at the version managers' files of all of them.
func (m *Module) Supports(feature Feature) Support {
	support, known := m.derived.support[feature]
	if known {
		return support
	}
	m.workspace.limitsFrom(m.Dir, func() *Module { return newModule(m.workspace, m.Dir, m.onDisk, nil) }) // saves a second read
	engine, floor := m.workspace.Engine(m.Dir), feature.Terraform
	if engine == OpenTofu && feature.OpenTofu != AnyOpenTofu {
		floor = feature.OpenTofu
	}
	support.Obstacle = m.obstacle(m.Dir, engine, floor)
	var callers []string // confirmed only if a possible caller matters, since that takes a parse
	topic := fmt.Sprint("versions ", engine, floor, m.workspace.chosen(m.Dir))
	for _, dir := range m.workspace.suspects(topic, m.Dir, func(dir string) bool {
		known := len(m.errors)
		return m.obstacle(dir, engine, floor) != "" || m.workspace.limitsOf(dir).errors != nil || len(m.errors) > known
	}) {
		faults := m.workspace.limitsOf(dir).errors
		obstacle := m.obstacle(dir, engine, floor)
		if dir == m.Dir || support.Obstacle != "" || obstacle == "" && faults == nil {
			continue
		}
		if callers == nil {
			callers = append(m.ancestors(), m.Dir)
		}
		if slices.Contains(callers, dir) || m.isUnclear(dir) {
			m.errors = append(m.errors, faults...)
			support.Obstacle = strings.Replace(obstacle, " rules out", ", which calls this module, rules out", 1)
		}
	}
	for _, value := range m.requiredVersions() {
		text, _ := value.StringLiteral()
		if constraint.Requires(text, floor) {
			support.Floors = nil
			break
		}
		if raised := constraint.Raise(text, floor); raised != text {
			support.Floors = append(support.Floors, Floor{value, raised})
		}
	}
	m.derived.support[feature] = support
	return support
}

// isUnclear reports whether a possible caller's module blocks do not all parse.
func (m *Module) isUnclear(dir string) bool {
	caller := m.workspace.loadConfig(dir)
	caller.callsTo(m.Dir)
	return len(caller.errors) > 0
}

func (m *Module) obstacle(dir string, engine Engine, floor string) string {
	for _, l := range m.workspace.limitsOf(dir).required {
		if !constraint.Admits(l.constraint, floor) {
			return fmt.Sprintf("required_version = %q at %s rules out %s %s and newer", l.constraint, l.path, engine.title(), floor)
		}
	}
	// OpenTofu's own file settles the matter; without one, a team's pin may stand in the other.
	path := m.workspace.tree.Nearest(dir, engine.versionFile())
	if path == "" && m.workspace.chosen(m.Dir) == "" {
		path = m.workspace.tree.Nearest(dir, Terraform.versionFile())
	}
	if path == "" {
		return ""
	}
	pinned, err := os.ReadFile(path)
	if err != nil {
		m.errors = append(m.errors, Unreadable(path, err))
	} else if pin := constraint.Pin(string(pinned)); !constraint.PinAdmits(pin, floor) {
		return fmt.Sprintf("the version %q in %s rules out %s %s and newer", pin, m.Show(path), engine.title(), floor)
	}
	return ""
}
