// Package terragrunt reads a unit's source and version constraint without running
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
	Generated        map[string]Constraint // the required_version that a generate block writes, by its label
	GeneratedTypes   map[string][]string   // the types of the resources that it writes
	Binary           string
	Includes         []string
	Dependencies     []string // the directories of the units whose outputs it reads, where they are known
	ChoosesWorkspace bool     // by a variable or a hook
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
	ReadFile func(path string) ([]byte, error)
	Exists   func(path string) bool
	Repo     func(dir string) string

	bodies memo.Map[string, *hclsyntax.Body]
}

var remoteBackend = regexp.MustCompile(`backend[\s=]*\\?"remote\\?"|(?m)^\s*cloud\s*\{`)

var workspaceChoice = regexp.MustCompile(`(?m)^[^#/\n]*(TF_WORKSPACE"?\s*[=:]|workspace[", ]+(select|new)\b)`)

var unknownSource = []string{"", ""}

// Read returns the configuration of the unit whose file is at path.
func (r *Reader) Read(path string) Config {
	config := Config{Path: path, Generated: map[string]Constraint{}, GeneratedTypes: map[string][]string{}}
	own := r.newScope(path, filepath.Dir(path), 0)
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
	for label, generated := range config.Generated {
		if strings.Contains(generated.Text, unknownPart) {
			config.IsIncomplete = true
			delete(config.Generated, label)
		}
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
	for _, block := range s.blocks("generate") {
		c.takeGenerated(s, block)
	}
}

// unknownPart stands for text that takes a run to know.
const unknownPart = "\x00"

var requiredVersion = regexp.MustCompile(`(?m)^[^#/\n]*\brequired_version"?\s*[=:]\s*"([^"]*)"`)

var resourceHeader = regexp.MustCompile(`(?m)^\s*resource\s+"?(\w+)`)

func (c *Config) takeGenerated(s *scope, block *hclsyntax.Block) {
	label, contents := strings.Join(block.Labels, " "), block.Body.Attributes["contents"]
	delete(c.Generated, label)
	delete(c.GeneratedTypes, label)
	if disable := block.Body.Attributes["disable"]; contents == nil || disable != nil && s.evaluate(disable.Expr).RawEquals(cty.True) {
		return
	}
	text := strings.Join(s.literalParts(contents.Expr, maxDepth), unknownPart)
	for _, match := range resourceHeader.FindAllStringSubmatch(text, -1) {
		c.GeneratedTypes[label] = append(c.GeneratedTypes[label], match[1])
	}
	if match := requiredVersion.FindStringSubmatch(text); match != nil {
		c.Generated[label] = Constraint{match[1], s.path, contents.SrcRange.Start.Line}
	}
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
