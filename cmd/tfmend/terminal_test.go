//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"unicode/utf8"

	"github.com/creack/pty"
	"github.com/google/go-cmp/cmp"
)

const fourResources = `resource "null_resource" "a" {}

resource "null_resource" "b" {}

resource "null_resource" "c" {}

resource "null_resource" "d" {}
`

// converse runs a command on a pseudo-terminal, and types an answer after each question.
func converse(t *testing.T, cmd *exec.Cmd, answers ...string) (screen string, exitCode int) {
	t.Helper()
	terminal, err := pty.Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = terminal.Close() }()
	for reader := bufio.NewReader(terminal); ; {
		word, err := reader.ReadString(' ')
		if screen += word; err != nil {
			break
		}
		if word != "[y/N] " && !strings.HasSuffix(word, ",?]? ") {
			continue
		}
		if len(answers) == 0 {
			t.Fatalf("one question too many:\n%s", screen)
		}
		if _, err := io.WriteString(terminal, answers[0]); err != nil {
			t.Fatal(err)
		}
		answers = answers[1:]
	}
	_ = cmd.Wait() // the exit code tells
	if len(answers) > 0 {
		t.Fatalf("never asked for %q:\n%s", answers, screen)
	}
	return screen, cmd.ProcessState.ExitCode()
}

func TestQuestions(t *testing.T) {
	for _, test := range []struct {
		name, args   string
		answers      []string
		moved, shows string
		exit         int
	}{
		{"yes", "fix", []string{"y\n"}, "abcd", "\x1b[", 0},
		{"no by default", "fix", []string{"\n"}, "", "Nothing was written", 1},
		{"end of input", "fix", []string{"\x04"}, "", "Nothing was written", 1},
		{"interrupt", "fix", []string{"\x03"}, "", "interrupted", interrupted},
		{"one by one", "fix -i", []string{"y\n", "n\n", "y\n", "n\n"}, "ac", "null_resource.d", 0},
		{"counts the fixes", "fix -i", []string{"y\n", "n\n", "q\n"}, "a", "Apply fix 3 of 4", 0},
		{"all the rest", "fix -i", []string{"n\n", "a\n"}, "bcd", "Wrote 1 file", 0},
		{"quit keeps what was chosen", "fix -i", []string{"y\n", "q\n"}, "a", "Wrote 1 file", 0},
		{"explain", "fix -i", []string{"e\n", "q\n"}, "", "needs no provider", 1},
		{"help", "fix -i", []string{"what\n", "q\n"}, "", "e - explain", 1},
		{"interrupt drops what was chosen", "fix -i", []string{"y\n", "\x03"}, "", "interrupted", interrupted},
	} {
		t.Run(test.name, func(t *testing.T) {
			mainTF, command := inModule(t, fourResources)
			screen, exit := converse(t, command(strings.Fields(test.args)...), test.answers...)
			result, err := os.ReadFile(mainTF)
			if err != nil {
				t.Fatal(err)
			}
			var moved string
			for _, match := range regexp.MustCompile(`resource "terraform_data" "(.)"`).FindAllStringSubmatch(string(result), -1) {
				moved += match[1]
			}
			if diff := cmp.Diff(test.moved, moved); diff != "" || exit != test.exit || !strings.Contains(screen, test.shows) {
				t.Errorf("exit %d, want %d and %q; moved:\n%s\n%s", exit, test.exit, test.shows, diff, screen)
			}
		})
	}
}

func TestNoColorOnATerminal(t *testing.T) {
	_, command := inModule(t, fourResources)
	withVariable := command("diff")
	withVariable.Env = append(withVariable.Env, "NO_COLOR=1")
	for _, cmd := range []*exec.Cmd{withVariable, command("diff", "--color", "never")} {
		if screen, _ := converse(t, cmd); strings.Contains(screen, "\x1b") || !strings.Contains(screen, "+moved") {
			t.Errorf("%v printed %q", cmd.Args, screen)
		}
	}
}

func TestClosedPipeIsNoError(t *testing.T) {
	mainTF, command := inModule(t, fourResources)
	for _, args := range [][]string{{"diff"}, {"--help"}, {"fix", "--yes"}} {
		reader, writer, err := os.Pipe()
		if err == nil {
			err = reader.Close()
		}
		if err != nil {
			t.Fatal(err)
		}
		cmd := command(args...)
		cmd.Stdout = writer
		if err := cmd.Run(); err != nil {
			t.Errorf("%v: %v", args, err)
		}
	}
	if result, _ := os.ReadFile(mainTF); !strings.Contains(string(result), "terraform_data") {
		t.Errorf("fix stopped before it wrote:\n%s", result)
	}
}

func TestInterruptEndsACommandThatWatchesNoContext(t *testing.T) {
	mainTF, command := inModule(t, "")
	pipe := mainTF + ".pipe"
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		cmd := command("verify", pipe, pipe)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		writer, err := os.OpenFile(pipe, os.O_WRONLY, 0) // returns once verify reads, which never ends
		if err == nil {
			err = cmd.Process.Signal(signal)
		}
		if err != nil {
			t.Fatal(err)
		}
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != interrupted {
			t.Errorf("%v: %v", signal, err)
		}
		_ = writer.Close()
	}
}

func TestProseFitsTheTerminal(t *testing.T) {
	const columns = 80
	_, command := inModule(t, fourResources+"terraform {\n  required_version = \"~> 1.5.0\"\n}\n")
	for _, args := range []string{"check", "diff", "list", "explain null-resource", "--help", "fix --help", "check --only no-such-transform-at-all-by-any-name"} {
		cmd := command(append(strings.Fields(args), "--color", "never")...)
		terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: columns})
		if err != nil {
			t.Fatal(err)
		}
		screen, _ := io.ReadAll(terminal) // which ends with an error when the command does
		_, _ = cmd.Wait(), terminal.Close()
		for line := range strings.SplitSeq(string(screen), "\r\n") {
			if len(screen) == 0 || utf8.RuneCountInString(line) > columns {
				t.Errorf("%s prints %q", args, line)
			}
		}
	}
}
