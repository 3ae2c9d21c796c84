#!/bin/sh
terraform -chdir=envs/dev apply -var-file=dev.tfvars -replace=module.app.null_resource.deploy
