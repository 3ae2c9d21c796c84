// Package terragrunt reads stacks, and a unit's source, version constraint and generated files, without running
// anything. What would take a program, the environment or a state stays unknown.
package terragrunt

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfmend/tfmend/rewrite/internal/memo"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Config is what a unit's file and its includes say.
type Config struct {
	Path string
	// Source holds the literal parts of terraform.source, with unknown text between
	// them. It has one part if it is known, and none if there is no source.
	Source           []string
	Constraint       Constraint
	Generated        map[string]GeneratedFile // by label
	Binary           string
	Includes         []string
	Dependencies     []string // the directories of the units whose outputs it reads, where they are known
	ChoosesWorkspace bool     // by a variable or a hook
	ChoosesState     bool     // by a variable of the environment
	MayRunRemotely   bool     // it names a cloud or remote backend
	IsIncomplete     bool     // an include or a constraint is unknown
}

// Constraint limits the engine's version.
type Constraint struct {
	Text, Path string
	Line       int
}

// Reader reads units. It parses a file that many include once.
type Reader struct {
	ReadFile  func(path string) ([]byte, error)
	ReadAsset func(path string) (string, error) // for a file that a function reads
	Exists    func(path string) bool
	Repo      func(dir string) string

	bodies memo.Map[string, *hclsyntax.Body]
}

var remoteBackend = regexp.MustCompile(`backend[\s=]*\\?"remote\\?"|(?m)^\s*cloud\s*\{`)

var workspaceChoice = regexp.MustCompile(`(?m)^[^#/\n]*(TF_WORKSPACE"?\s*[=:]|workspace[", ]+(select|new)\b)`)

var unknownSource = []string{"", ""}

// Read returns the configuration of the unit whose file is at path.
func (r *Reader) Read(path string) Config {
	return read(r.newScope(path, filepath.Dir(path), 0, cty.DynamicVal))
}

func read(own *scope) Config {
	config := Config{Path: own.path, Generated: map[string]GeneratedFile{}}
	if own.body == nil {
		config.Source = unknownSource
		return config
	}
	for _, include := range own.includes {
		config.Includes = append(config.Includes, include.path)
		if include.isMerged {
			config.take(include.scope)
		}
	}
	config.take(own)
	for _, generated := range config.Generated {
		config.IsIncomplete = config.IsIncomplete || strings.Contains(generated.RequiredVersion(), Unknown)
	}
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
		c.ChoosesState = c.ChoosesState || s.choosesStateByEnvironment()
	}
	for _, block := range s.blocks("dependency") {
		if setting := block.Body.Attributes["config_path"]; setting != nil {
			if path, known := s.text(setting.Expr); known {
				c.Dependencies = append(c.Dependencies, s.resolve(path))
			}
		}
	}
	for _, block := range s.blocks("terraform") {
		src, _ := s.reader.ReadFile(s.path) // it has been parsed
		c.ChoosesWorkspace = c.ChoosesWorkspace || workspaceChoice.Match(block.Range().SliceBytes(src))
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
	c.takeGenerated(s)
}

// parse returns nil for a file that is missing, in JSON, beyond a limit or invalid.
func (r *Reader) parse(path string) *hclsyntax.Body {
	return r.bodies.Get(path, func() *hclsyntax.Body {
		src, err := r.ReadFile(path)
		if err != nil {
			return nil
		}
		return (&syntax.File{Path: path, Src: src}).Body()
	})
}

// setting returns an argument of the last block of a kind that has it, or nil.
func (s *scope) setting(kind, name string) (value hcl.Expression) {
	for _, block := range s.body.Blocks {
		if setting := block.Body.Attributes[name]; setting != nil && block.Type == kind {
			value = setting.Expr
		}
	}
	return value
}

func (s *scope) blocks(kind string) []*hclsyntax.Block {
	return slices.DeleteFunc(slices.Clone(s.body.Blocks), func(b *hclsyntax.Block) bool { return b.Type != kind })
}
