# Every release must read this file as it is. Add fixtures; do not edit this one.
version = 1
engine  = "tofu"
exclude = ["examples", "legacy/**"]

transforms {
  ecs-on-change = true
  ignore-all    = false
}

keep "aws_instance" {
  attributes = [ami, tags["Patched"]]
  owner      = "the patch pipeline"
}

keep "aws_ecs_service.web" {
  attributes = ["desired_count"]
}
