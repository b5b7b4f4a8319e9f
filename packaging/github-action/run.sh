#!/usr/bin/env bash
# The step of action.yml. It fails only if FAIL_ON is set, so that it never hides the job's own failure.
set -uo pipefail

give_up() {
  echo "::warning::$1"
  [[ -z $FAIL_ON ]] || exit 2
  exit 0
}

program=gpugather
if [[ -n $EXECUTABLE ]]; then
  # A copy, since a downloaded file is not executable.
  program=$(mktemp -d "$RUNNER_TEMP/gpugather-program.XXXXXX")/gpugather
  if ! { install -- "$EXECUTABLE" "$program" && "$program" --version; }; then
    give_up "the input executable names no gpugather that runs on this $(uname -m) machine"
  fi
elif ! command -v "$program" >/dev/null; then
  source_root=$(realpath "$(dirname "$0")/../..")
  "$source_root/dev" build || give_up "gpugather cannot be built here; set the input executable, or put it on PATH"
  program=$source_root/build/gpugather
fi

ARTIFACT_DIR=$(mktemp -d "$RUNNER_TEMP/gpugather.XXXXXX")
export ARTIFACT_DIR
echo "folder=$ARTIFACT_DIR" >>"$GITHUB_OUTPUT"
unique=$(head -c 32 /dev/urandom | sha256sum | cut -c1-8)
echo "artifact=${ARTIFACT_NAME//\*/$unique}" >>"$GITHUB_OUTPUT"
read -rd '' -a arguments <<<"$COLLECT_ARGS"
# The summary must come from the same rules as the gate.
mapfile -t rule_flags < <(grep -oE -- '--(rules|skip-rule)[ =][^ ]+' <<<"${arguments[*]}" | sed -E 's/ /=/')

# What the cluster's logs say must not be taken for workflow commands.
resume=$(head -c 32 /dev/urandom | sha256sum | cut -c1-32)
echo "::stop-commands::$resume"
{ bundle=$("$program" collect ${FAIL_ON:+--fail-on "$FAIL_ON"} "${arguments[@]}"); } 2>&1
status=$?
if [[ -f $bundle ]]; then
  "$program" analyze "$bundle" "${rule_flags[@]}" -o "$ARTIFACT_DIR/report.json" -o "$ARTIFACT_DIR/report.md" 2>&1
  cat "$ARTIFACT_DIR/report.md" >>"$GITHUB_STEP_SUMMARY"
  sed -n 's/^  "verdict": "\(.*\)",$/verdict=\1/p' "$ARTIFACT_DIR/report.json" >>"$GITHUB_OUTPUT"
fi
echo "::$resume::"

[[ -f $bundle ]] || echo "::warning::gpugather collected nothing; this step's log says why"
[[ -z $FAIL_ON ]] || exit "$status"
