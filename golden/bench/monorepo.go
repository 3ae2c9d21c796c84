package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// monorepo is a git repository of modules of ten files, of about 2 KB each.
// Every tenth module calls the nine after it.
type monorepo struct{ files, toFix int }

const filesPerModule = 10

const plainBlocks = `variable "name_ID" {
  description = "The name of queue ID."
  type        = string
}

resource "aws_sqs_queue" "queue_ID" {
  name                      = "${var.name_ID}-queue"
  message_retention_seconds = 86400
  tags                      = { Team = "platform", Name = var.name_ID }

  lifecycle {
    ignore_changes = [tags]
  }
}

`

const blockToFix = `resource "null_resource" "hook_ID" {
  triggers = {
    name      = var.name_ID_0
    retention = aws_sqs_queue.queue_ID_0.message_retention_seconds
  }

  provisioner "local-exec" {
    command = "echo ${self.triggers.name}"
  }
}
`

func (m monorepo) write(root string) error {
	for i := range m.files {
		module, file := i/filesPerModule, i%filesPerModule
		dir := filepath.Join(root, fmt.Sprintf("team%d/module%d", module/100, module))
		if err := os.MkdirAll(dir, 0o750); err != nil {
			return err
		}
		var text strings.Builder
		for block := range 6 {
			text.WriteString(strings.ReplaceAll(plainBlocks, "ID", fmt.Sprintf("%d_%d", file, block)))
		}
		if module%10 == 0 && file > 0 {
			fmt.Fprintf(&text, "module \"part_%d\" {\n  source = \"../module%d\"\n}\n\n", file, module+file)
		}
		if every := m.files / m.toFix; i%every == min(every-1, filesPerModule) {
			text.WriteString(strings.ReplaceAll(blockToFix, "ID", fmt.Sprint(file)))
		}
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("part%d.tf", file)), []byte(text.String()), 0o600); err != nil {
			return err
		}
	}
	return exec.Command("git", "init", "-q", root).Run()
}
