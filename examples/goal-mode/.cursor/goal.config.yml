active_goal: goals/durations

verify:
  test:
    command: "node --test"
    required: true
    timeout_seconds: 120
  lint:
    command: "node --check src/duration.js"
    required: true
  build:
    command: "npm run build"
    required: false

budget:
  max_iterations: 50
  max_hours: 2

drift:
  allowed_paths:
    - src/
    - test/
