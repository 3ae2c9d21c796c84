// Package terragrunt reads a unit's source and version constraint without running
// anything. What would take a program, the environment or a state stays unknown.
package terragrunt

import (
	"path/filepath"
	"regexp"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Config is what a unit's file and its includes say.
type Config struct {
	Path string
	// Source holds the literal parts of terraform.source, with unknown text between
	// them. It has one part if it is known, and none if there is no source.
	Source         []string
	Constraint     Constraint
	Binary         string
	Includes       []string
	MayRunRemotely bool // it names a cloud or remote backend
	IsIncomplete   bool // an include or the constraint is unknown
}

// Constraint is a terraform_version_constraint.
type Constraint struct {
	Text, Path string
	Line       int
}

// Reader reads units. It parses a file that many include once, and is not safe for concurrent use.
type Reader struct {
	ReadFile func(path string) ([]byte, error)
	Exists   func(path string) bool
	Repo     func(dir string) string

	bodies map[string]*hclsyntax.Body
}

var remoteBackend = regexp.MustCompile(`backend[\s=]*\\?"remote\\?"|(?m)^\s*cloud\s*\{`)

var unknownSource = []string{"", ""}

// Read returns the configuration of the unit whose file is at path.
func (r *Reader) Read(path string) Config {
	config := Config{Path: path}
	own := r.newScope(path, filepath.Dir(path), 0)
	if own.body == nil {
		config.Source = unknownSource
		return config
	}
	for _, include := range own.includes {
		config.Includes = append(config.Includes, include.path)
		config.take(include.scope)
	}
	config.take(own)
	if own.hasUnknownInclude {
		config.IsIncomplete = true
		if config.Source == nil && own.body.Attributes["skip"] == nil {
			config.Source = unknownSource
		}
	}
	return config
}

// take lets the settings of a file win over those taken before.
func (c *Config) take(s *scope) {
	if len(s.blocks("generate"))+len(s.blocks("remote_state")) > 0 {
		src, _ := s.reader.ReadFile(s.path) // it has been parsed
		c.MayRunRemotely = c.MayRunRemotely || remoteBackend.Match(src)
	}
	for _, block := range s.blocks("terraform") {
		if source := block.Body.Attributes["source"]; source != nil {
			c.Source = s.literalParts(source.Expr, maxDepth)
		}
	}
	if setting := s.body.Attributes["terraform_version_constraint"]; setting != nil {
		text, known := s.text(setting.Expr)
		c.Constraint, c.IsIncomplete = Constraint{text, s.path, setting.SrcRange.Start.Line}, !known
	}
	if setting := s.body.Attributes["terraform_binary"]; setting != nil {
		c.Binary, _ = s.text(setting.Expr)
	}
}

// parse returns nil for a file that is missing, in JSON, beyond a limit or invalid.
func (r *Reader) parse(path string) *hclsyntax.Body {
	body, known := r.bodies[path]
	if known {
		return body
	}
	src, err := r.ReadFile(path)
	if err == nil {
		body = (&syntax.File{Path: path, Src: src}).Body()
	}
	if r.bodies == nil {
		r.bodies = map[string]*hclsyntax.Body{}
	}
	r.bodies[path] = body
	return body
}

func (s *scope) blocks(kind string) []*hclsyntax.Block {
	return slices.DeleteFunc(slices.Clone(s.body.Blocks), func(b *hclsyntax.Block) bool { return b.Type != kind })
}
