- id: goalcheck
  name: goalcheck
  description: Refuse a commit that changes a goal's frozen files, leaves its scope or claims a done that does not hold.
  entry: goalcheck gate
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
