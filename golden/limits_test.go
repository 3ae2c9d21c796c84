package golden

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/propose"
)

const bareResource = "resource \"null_resource\" \"a\" {}\n"

func withTrigger(value string) string {
	return "resource \"null_resource\" \"a\" {\n  triggers = {\n    k = " + value + "\n  }\n}\n"
}

func withJSONTrigger(value string) string {
	return `{"resource": {"null_resource": {"a": {"triggers": {"k": ` + value + "}}}}}\n"
}

func nested(open, inside, closer string, levels int) string {
	return strings.Repeat(open, levels) + inside + strings.Repeat(closer, levels)
}

func heredoc(line string, lines int) string {
	return "<<EOT\n" + strings.Repeat(line+"\n", lines) + "EOT"
}

func padded(size int) string {
	return bareResource + "#" + strings.Repeat(" ", size-len(bareResource)-len("#\n")) + "\n"
}

// limit is a shape of input that grows with n, with an n on each side of its limit.
type limit struct {
	name, file, says string
	below, beyond    int
	text             func(n int) string
}

const scriptLine = `echo "$HOST: 100% of $USER's $(date +%F) $${X}" >> "$LOG"`

var limits = []limit{
	{"size", "main.tf", "8 MiB", 8<<20 - 100, 8<<20 + 1, padded},
	{"parentheses", "main.tf", "1,000 levels", 990, 1001, func(n int) string { return withTrigger(nested("(", "1", ")", n)) }},
	{"objects", "main.tf", "1,000 levels", 990, 100_000, func(n int) string { return withTrigger(nested("{ a = ", "1", " }", n)) }},
	{"calls", "main.tf", "1,000 levels", 990, 1001, func(n int) string { return withTrigger(nested("try(", "var.a", ")", n)) }},
	{"operators", "main.tf", "1,000 levels", 990, 1001, func(n int) string { return withTrigger(nested("1 + ", "1", "", n)) }},
	{"conditionals", "main.tf", "1,000 levels", 990, 1001, func(n int) string { return withTrigger(nested("var.a ? 1 : ", "1", "", n)) }},
	{"indexes", "main.tf", "1,000 levels", 990, 1001, func(n int) string { return withTrigger(nested("", "var.a", "[var.b]", n)) }},
	{"splats", "main.tf", "1,000 levels", 990, 100_000, func(n int) string { return withTrigger(nested("", "var.a", "[*]", n)) }},
	{"interpolations", "main.tf", "1,000 levels", 990, 1001, func(n int) string { return withTrigger(nested(`"${`, "1", `}"`, n)) }},
	{"directives", "main.tf", "1,000 levels", 990, 1001, func(n int) string {
		return withTrigger(`"` + nested("%{if true}", "x", "%{endif}", n) + `"`)
	}},
	{"blocks", "main.tf", "1,000 levels", 990, 1001, func(n int) string {
		return "resource \"null_resource\" \"a\" {\n" + nested("b {\n", "", "}\n", n) + "}\n"
	}},
	{"heredoc", "main.tf", "8 MiB", 20_000, 150_000, func(n int) string { return withTrigger(heredoc(scriptLine, n)) }},
	{"empty-lines", "main.tf", "nearly empty lines", 10_000, 12_000, func(n int) string { return withTrigger(heredoc("", n)) }},
	{"dollars", "main.tf", "8 MiB", 500_000, 4 << 20, func(n int) string { return withTrigger(`"` + strings.Repeat("$ ", n) + `"`) }},
	{"open-comments", "main.tf", "never closed", 0, 20_000, func(n int) string { return bareResource + strings.Repeat("/* ", n) }},
	{"stray-bytes", "main.tf", "not UTF-8", 0, 100_000, func(n int) string { // allowed only in a comment
		return "# caf\xe9\n" + withTrigger("["+strings.Repeat("[\xca],", n)+"]")
	}},
	{"json-arrays", "main.tf.json", "1,000 levels", 990, 100_000, func(n int) string { return withJSONTrigger(nested("[", "1", "]", n)) }},
	{"json-script", "main.tf.json", "8 MiB", 50_000, 1 << 20, func(n int) string {
		return withJSONTrigger(`"${path.module}` + strings.Repeat(`echo $HOME\n`, n) + `"`)
	}},
	{"json-code", "main.tf.json", "1,000 levels", 990, 1001, func(n int) string {
		return withJSONTrigger(`"${` + nested("(", "1", ")", n) + `}"`)
	}},
}

func TestLimits(t *testing.T) {
	for _, l := range limits {
		t.Run(l.name, func(t *testing.T) {
			t.Parallel()
			dir := tempDir(t)
			input := files{"below/" + l.file: l.text(l.below), "beyond/" + l.file: l.text(l.beyond), "beyond/other.tf": strings.Replace(bareResource, `"a"`, `"b"`, 1)}
			input.write(t, dir)
			said := tfmend(t, dir, "fix", "--yes")
			if said.exit != 2 || !strings.Contains(said.stderr, filepath.Join("beyond", l.file)) || !strings.Contains(said.stderr, l.says) {
				t.Errorf("exit %d, want 2 and a refusal that names the file and %q:\n%s", said.exit, l.says, said.stderr)
			}
			if changed := readFiles(t, dir).changedFrom(input).names(); len(changed) != 1 || changed[0] != "below/"+l.file {
				t.Errorf("%v changed, want only the file below the limit:\n%s", changed, said.stderr)
			}
		})
	}
}

func BenchmarkLimits(b *testing.B) {
	for _, l := range limits {
		b.Run(l.name+"/below", func(b *testing.B) { benchmark(b, files{l.file: l.text(l.below)}, true) })
		b.Run(l.name+"/beyond", func(b *testing.B) { benchmark(b, files{l.file: l.text(l.beyond)}, false) })
	}
}

func TestPanicCostsOneModule(t *testing.T) {
	dir := tempDir(t)
	files{"faulty/main.tf": bareResource, "sound/main.tf": bareResource}.write(t, dir)
	faulty := rewrite.Transform{Name: "faulty", Run: func(p *rewrite.Pass) []rewrite.Finding {
		if filepath.Base(p.Module.Dir) == "faulty" {
			panic("out of range")
		}
		return []rewrite.Finding{rewrite.Manual(p.Module.Resources("null_resource")[0].Header, "found")}
	}}
	results := resultsIn(t, dir, propose.Request{CustomTransform: &faulty})
	if len(results) != 2 || len(results[0].Problems) != 1 || len(results[1].Items) != 1 {
		t.Fatalf("want a problem in one module and a finding in the other, got %+v", results)
	}
	if message := results[0].Problems[0].Message; !strings.Contains(message, "a bug in tfmend") || !strings.Contains(message, "out of range") {
		t.Errorf("the problem is not reported as a bug with its cause: %s", message)
	}
}

func TestFaultyFixIsNotWritten(t *testing.T) {
	for text, says := range map[string]string{"resource {{": "does not parse", `resource  "null_resource" "a"`: "does not settle"} {
		dir := tempDir(t)
		files{"main.tf": bareResource}.write(t, dir)
		faulty := rewrite.Transform{Name: "faulty", Run: func(p *rewrite.Pass) []rewrite.Finding {
			header := p.Module.Resources("null_resource")[0].Header
			return []rewrite.Finding{rewrite.Safe(header, "found", edit.Replace(header, text))}
		}}
		result := resultsIn(t, dir, propose.Request{CustomTransform: &faulty})[0]
		if result.Changes != nil || len(result.Problems) != 1 || !strings.Contains(result.Problems[0].Message, says) {
			t.Errorf("want no change and a bug report that says %q, got %+v", says, result)
		}
	}
}

func TestControlCharactersStayText(t *testing.T) {
	dir := tempDir(t)
	files{"main.tf": "resource \"null_resource\" \"a\\u001b[2J\" {} # \x1b[2J \u009b \u202e\n" + bareResource}.write(t, dir)
	for _, args := range [][]string{{"check"}, {"fix"}} {
		said := tfmend(t, dir, args...)
		if text := said.stdout + said.stderr; strings.ContainsAny(text, "\x1b\u009b\u202e") || !strings.Contains(text, "[2J") {
			t.Errorf("%s shows a control character raw, or not at all: %q", args[0], text)
		}
	}
}
