name: goalcheck
description: Judge the goals that a branch works on. Needs Node 20 or later, and a checkout with full history.

inputs:
  base:
    description: The ref that the work is to be merged into. By default the base of the pull request or merge queue, what a push to the default branch replaced, or else the default branch.
    default: ""
  goal:
    description: A goal file that must be done. By default, every goal that applies to the branch.
    default: ""
  pin:
    description: The digest of the one lock to accept.
    default: ""
  allow-manual:
    description: Set to true to leave manual criteria to the reviewer.
    default: "false"
  allow-review:
    description: Set to true to leave all that needs the owner to the reviewer.
    default: "false"
  guard:
    description: Set to true to refuse a broken or weakened test where no goal applies.
    default: "false"
  junit:
    description: A file to write a JUnit report to.
    default: ""

runs:
  using: composite
  steps:
    - name: Build goalcheck
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run build
    - name: Judge the goals
      shell: bash
      # Inputs reach the shell as variables, so a branch's name cannot become a command.
      env:
        INPUT_BASE: ${{ inputs.base }}
        INPUT_GOAL: ${{ inputs.goal }}
        INPUT_PIN: ${{ inputs.pin }}
        INPUT_ALLOW_MANUAL: ${{ inputs.allow-manual }}
        INPUT_ALLOW_REVIEW: ${{ inputs.allow-review }}
        INPUT_GUARD: ${{ inputs.guard }}
        INPUT_JUNIT: ${{ inputs.junit }}
        QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        PUSH_BASE: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: |
        if [[ $INPUT_BASE ]]; then base=$INPUT_BASE
        elif [[ $GITHUB_BASE_REF ]]; then base=origin/$GITHUB_BASE_REF
        elif [[ $QUEUE_BASE ]]; then base=$QUEUE_BASE
        elif [[ $GITHUB_REF != "refs/heads/$DEFAULT_BRANCH" ]]; then base=origin/$DEFAULT_BRANCH
        elif git cat-file -e "$PUSH_BASE^{commit}" 2>/dev/null; then base=$PUSH_BASE
        else base=$(git rev-parse --quiet --verify HEAD^ || echo HEAD)
        fi
        args=("--base=$base")
        if [[ $INPUT_PIN ]]; then args+=("--pin=$INPUT_PIN"); fi
        if [[ $INPUT_ALLOW_MANUAL == true ]]; then args+=(--allow-manual); fi
        if [[ $INPUT_ALLOW_REVIEW == true ]]; then args+=(--allow-review); fi
        if [[ $INPUT_GUARD == true ]]; then args+=(--guard); fi
        if [[ $INPUT_JUNIT ]]; then args+=("--junit=$INPUT_JUNIT"); fi
        if [[ $INPUT_GOAL ]]; then args+=(-- "$INPUT_GOAL"); fi
        node "$GITHUB_ACTION_PATH/bin/goalcheck.js" gate "${args[@]}"
