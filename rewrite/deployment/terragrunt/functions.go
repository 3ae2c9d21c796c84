package terragrunt

import (
	"cmp"
	"errors"
	"path/filepath"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// pure holds the usual functions that depend on their arguments alone. try is not
// among them: it would take what is unknown here for an error, and pick its fallback.
var pure = map[string]function.Function{
	"element": stdlib.ElementFunc, "format": stdlib.FormatFunc, "join": stdlib.JoinFunc, "length": stdlib.LengthFunc,
	"lookup": stdlib.LookupFunc, "lower": stdlib.LowerFunc, "merge": stdlib.MergeFunc, "regex": stdlib.RegexFunc,
	"split": stdlib.SplitFunc, "trimprefix": stdlib.TrimPrefixFunc, "trimspace": stdlib.TrimSpaceFunc, "trimsuffix": stdlib.TrimSuffixFunc,
}

// functionsIn defines each function that an expression calls.
func (s *scope) functionsIn(e hcl.Expression) map[string]function.Function {
	functions := map[string]function.Function{}
	_ = hclsyntax.VisitAll(e.(hclsyntax.Expression), func(node hclsyntax.Node) hcl.Diagnostics {
		if call, ok := node.(*hclsyntax.FunctionCallExpr); ok {
			known, isPure := pure[call.Name]
			if !isPure {
				known = s.function(call.Name)
			}
			functions[call.Name] = known
		}
		return nil
	})
	return functions
}

// function returns one of Terragrunt's own functions. Its result is unknown unless it is about paths, or reads a file.
func (s *scope) function(name string) function.Function {
	return function.New(&function.Spec{
		VarParam: &function.Parameter{Type: cty.DynamicPseudoType},
		Type:     function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(values []cty.Value, _ cty.Type) (cty.Value, error) {
			args := make([]string, max(2, len(values)))
			for i, value := range values {
				if value.Type() == cty.String {
					args[i] = value.AsString()
				}
			}
			if name == "read_terragrunt_config" {
				return s.readConfig(args[0]), nil
			}
			if name == "file" {
				if text, err := s.readAsset(args[0]); err == nil {
					return cty.StringVal(text), nil
				}
			}
			if path, err := s.pathFunction(name, args); err == nil {
				return cty.StringVal(filepath.ToSlash(path)), nil
			}
			return cty.DynamicVal, nil
		},
	})
}

var errUnknown = errors.New("not known without running Terragrunt")

func (s *scope) pathFunction(name string, args []string) (string, error) {
	repo := s.reader.Repo(s.unitDir)
	switch name {
	case "get_terragrunt_dir", "get_original_terragrunt_dir":
		return s.unitDir, nil
	case "get_parent_terragrunt_dir":
		return s.includeDir(args[0]), nil
	case "path_relative_to_include":
		return filepath.Rel(s.includeDir(args[0]), s.unitDir)
	case "path_relative_from_include":
		return filepath.Rel(s.unitDir, s.includeDir(args[0]))
	case "find_in_parent_folders":
		return s.findInParents(cmp.Or(args[0], "terragrunt.hcl"), args[1])
	case "dirname":
		return filepath.Dir(args[0]), nil
	case "basename":
		return filepath.Base(args[0]), nil
	case "abspath":
		return s.resolve(args[0]), nil
	case "get_path_to_repo_root":
		return filepath.Rel(s.unitDir, repo)
	case "get_path_from_repo_root":
		return filepath.Rel(repo, s.unitDir)
	case "get_repo_root":
		if repo != "" {
			return repo, nil
		}
	}
	return "", errUnknown
}

// includeDir returns the directory of the include with a name, or of the only one. In an included file, that is its own.
func (s *scope) includeDir(name string) string {
	for _, include := range s.includes {
		if name == "" || name == include.name {
			return filepath.Dir(include.path)
		}
	}
	return filepath.Dir(s.path)
}

func (s *scope) findInParents(name, fallback string) (string, error) {
	for dir := s.unitDir; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		if path := filepath.Join(dir, name); s.reader.Exists(path) {
			return path, nil
		}
	}
	if fallback == "" {
		return "", errUnknown
	}
	return fallback, nil
}

// readConfig evaluates another file as Terragrunt does: as a unit in its own directory.
func (s *scope) readConfig(path string) cty.Value {
	if s.depth >= maxDepth {
		return cty.DynamicVal
	}
	path = s.resolve(path)
	if other := s.reader.newScope(path, filepath.Dir(path), s.depth+1, cty.DynamicVal); other.body != nil {
		return other.exposed()
	}
	return cty.DynamicVal
}
