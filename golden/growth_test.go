package golden

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/propose"
)

// series repeats text n times, with NUM for a number from 1 and PREV for the one before.
func series(n int, text string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.ReplaceAll(strings.ReplaceAll(text, "NUM", strconv.Itoa(i+1)), "PREV", strconv.Itoa(i)))
	}
	return all.String()
}

func resource(name, body string) string {
	return "resource \"null_resource\" \"" + name + "\" {\n  " + body + "\n}\n\n"
}

func watcher(name, entry string) string {
	return "resource \"random_id\" \"" + name + "\" {\n  lifecycle {\n    replace_triggered_by = [" + entry + "]\n  }\n}\n\n"
}

// throughLocals is a chain of locals from first, whose end is watched and is a trigger.
func throughLocals(n int, first, step string) files {
	last := fmt.Sprint("local.l", n)
	return files{"main.tf": "locals {\n  l0 = " + first + "\n" + series(n, "  lNUM = "+step+"\n") + "}\n\n" +
		resource("source", "triggers = { k = 1 }") + resource("a", "triggers = "+last) + watcher("a", "null_resource.a, "+last)}
}

// shape is a kind of input that grows with n.
type shape struct {
	name  string
	n     int
	files func(n int) files
}

var shapes = []shape{
	{"large-file", 6000, func(n int) files { // 1.1 MB, ten times the largest file found in public code
		return files{"main.tf": bareResource + series(n, "resource \"aws_s3_object\" \"oNUM\" {\n  bucket  = aws_s3_bucket.site.id\n  key     = \"pages/${var.stage}/NUM.html\"\n"+
			"  content = templatefile(\"page.tftpl\", { build = null_resource.a.id })\n}\n\n")}
	}},
	{"resources", 5000, func(n int) files {
		return files{"main.tf": series(n, resource("rNUM", "triggers = { k = var.vNUM }")+"variable \"vNUM\" {}\n\n")}
	}},
	{"files", 5000, func(n int) files {
		all := files{}
		for i := range n {
			all[fmt.Sprint(i, ".tf")] = resource(fmt.Sprint("r", i), "triggers = { k = 1 }")
		}
		return all
	}},
	{"json", 5000, func(n int) files {
		return files{"main.tf.json": `{"resource": {"null_resource": {` +
			series(n, `"rNUM": {"triggers": {"k": "${null_resource.rPREV.triggers.k}"}, "lifecycle": {"ignore_changes": ["triggers[\"k\"]"]}}, `) + `"r0": {}}}}`}
	}},
	{"chained", 5000, func(n int) files {
		return files{"main.tf": resource("r0", "triggers = { k = 1 }") + series(n, resource("rNUM", "triggers = null_resource.rPREV.triggers")+watcher("wNUM", "null_resource.rNUM"))}
	}},
	{"one-list", 5000, func(n int) files {
		return files{"main.tf": series(n, resource("rNUM", "count = 1")) + "output \"all\" {\n  value = [\n" + series(n, "    null_resource.rNUM,\n") + "  ]\n}\n"}
	}},
	{"one-object", 5000, func(n int) files {
		return files{"main.tf": "locals {\n  all = {\n" + series(n, "    kNUM = var.v\n") + "  }\n}\n\n" +
			series(n, resource("rNUM", "triggers = { k = local.all.kNUM }")+watcher("wNUM", "null_resource.rNUM"))}
	}},
	{"markers", 5000, func(n int) files {
		return files{"main.tf": series(n, "variable \"vNUM\" {}\n\n"+watcher("wNUM", "var.vNUM"))}
	}},
	{"ignore-all", 5000, func(n int) files {
		return files{"main.tf": series(n, "resource \"aws_ecs_service\" \"rNUM\" {\n  lifecycle {\n    ignore_changes = all\n  }\n}\n\n")}
	}},
	{"locals", 10_000, func(n int) files { return throughLocals(n, "null_resource.source.triggers", "local.lPREV") }},
	{"locals-cycle", 10_000, func(n int) files { return throughLocals(n, fmt.Sprint("local.l", n), "local.lPREV") }},
	{"locals-doubling", 10_000, func(n int) files { return throughLocals(n, `{ k = "a" }`, "{ a = local.lPREV, b = local.lPREV }") }},
	{"locals-merging", 10_000, func(n int) files {
		return throughLocals(n, `{ k = "a" }`, `merge(local.lPREV, local.lPREV, { kNUM = "a" })`)
	}},
	{"modules-cycle", 500, func(n int) files {
		all := files{}
		for i := range n {
			all[fmt.Sprintf("m%d/main.tf", i)] = fmt.Sprintf("module \"next\" {\n  source = \"../m%d\"\n  v      = var.v\n}\n\nvariable \"v\" {}\n\n", (i+1)%n) +
				resource("a", "triggers = { k = var.v }") + watcher("a", "null_resource.a")
		}
		return all
	}},
}

// TestLargeShapesAreFixed runs each shape at a size that would overflow the
// passes, or never end, if the work grew with the number of paths through it.
func TestLargeShapesAreFixed(t *testing.T) {
	for _, s := range shapes {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			for name, text := range expectSoundFix(t, tempDir(t), s.files(min(s.n/10, 250))) {
				if strings.Contains(text, `"null_resource"`) || strings.Contains(text, "[var.v1]") {
					t.Errorf("%s is not fixed", name)
				}
			}
		})
	}
}

// BenchmarkGrowth runs each shape at a tenth of its size too: linear work takes a tenth of the time.
func BenchmarkGrowth(b *testing.B) {
	for _, s := range shapes {
		for _, n := range []int{s.n / 10, s.n} {
			b.Run(fmt.Sprint(s.name, "/", n), func(b *testing.B) { benchmark(b, s.files(n), true) })
		}
	}
}

func benchmark(b *testing.B, input files, isFixed bool) {
	dir := tempDir(b)
	input.write(b, dir)
	b.ReportAllocs()
	for b.Loop() {
		if result := resultsIn(b, dir, propose.Request{})[0]; (result.Changes != nil) != isFixed {
			b.Fatalf("%d changes, and the problems %v", len(result.Changes), result.Problems)
		}
	}
}

const rootBlock = "terraform {\n  backend \"local\" {}\n}\n\n"

// trees are the shapes that span many modules.
var trees = []shape{
	{"atlantis-projects", 50, func(n int) files {
		all := files{"atlantis.yaml": "version: 3\nprojects:\n" + series(n, "- dir: rNUM\n  terraform_version: v1.10.0\n")}
		for i := range n {
			all[fmt.Sprintf("r%d/main.tf", i+1)] = rootBlock + resource("a", `triggers = { k = "a" }`)
		}
		return all
	}},
	{"call-depth", 50, func(n int) files {
		all := files{".opentofu-version": "1.10.0\n", ".terraform.lock.hcl": "# empty\n", "main.tf": rootBlock + "module \"next\" {\n  source = \"./m1\"\n}\n"}
		for i := range n {
			all[fmt.Sprintf("m%d/main.tf", i+1)] = fmt.Sprintf("module \"next\" {\n  source = \"../m%d\"\n}\n\n", i+2) + resource("a", `triggers = { k = "a" }`)
		}
		return all
	}},
	{"values-through-siblings", 50, func(n int) files {
		all := files{"main.tf": rootBlock + series(n, "module \"mNUM\" {\n  source = \"./mNUM\"\n  v      = module.mPREV.o\n}\n\n")}
		for i := range n {
			all[fmt.Sprintf("m%d/main.tf", i+1)] = "variable \"v\" {}\n\n" + resource("a", "triggers = { k = var.v }") + "output \"o\" {\n  value = null_resource.a.id\n}\n"
		}
		return all
	}},
	{"sibling-modules", 50, func(n int) files {
		all := files{"main.tf": rootBlock + series(n, "module \"mNUM\" {\n  source = \"./mNUM\"\n}\n\n")}
		for i := range n {
			all[fmt.Sprintf("m%d/main.tf", i+1)] = resource("a", `triggers = { k = "a" }`)
		}
		return all
	}},
}

// TestTreesCostLinearMemory counts bytes, since a list that grows with the tree is still one allocation.
func TestTreesCostLinearMemory(t *testing.T) {
	for _, s := range trees {
		allocated := func(n int) uint64 {
			dir := tempDir(t)
			s.files(n).write(t, dir)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			if changed := rewrite.ChangedFiles(resultsIn(t, dir, propose.Request{})); changed != n {
				t.Fatalf("%s: %d files change, want %d", s.name, changed, n)
			}
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc
		}
		if small, large := allocated(s.n), allocated(10*s.n); large > 11*small {
			t.Errorf("%s: ten times the size takes %d bytes instead of %d", s.name, large, small)
		}
	}
}
