name: gpugather
description: Collects the state of a GPU cluster, and puts the root cause of its failure in the job summary.
inputs:
  executable:
    description: >-
      Path of the self-contained gpugather executable, which runs on any Linux runner. Without it, the action takes
      gpugather from PATH, or else builds it, which needs Debian 12.
    default: ""
  fail-on:
    description: Fail the step on a finding of this severity (info, warning or critical), or an inconclusive run.
    default: ""
  args:
    description: More arguments for `gpugather collect`, separated by white space.
    default: ""
  artifact-name:
    description: >-
      Name of the artifact with the bundle and the reports. Nothing is uploaded if it is empty. In it, `*`
      stands for letters that no other run of the action has, since a second upload under one name fails.
    default: gpugather-*
outputs:
  verdict:
    description: problems, healthy or inconclusive; empty if nothing was collected.
    value: ${{ steps.collect.outputs.verdict }}
  folder:
    description: Where the bundle and the HTML and JUnit reports are.
    value: ${{ steps.collect.outputs.folder }}
  artifact:
    description: The name that they are uploaded under.
    value: ${{ steps.collect.outputs.artifact }}
runs:
  using: composite
  steps:
    - id: collect
      shell: bash
      run: '"$GITHUB_ACTION_PATH/run.sh"'
      env:
        EXECUTABLE: ${{ inputs.executable }}
        FAIL_ON: ${{ inputs.fail-on }}
        COLLECT_ARGS: ${{ inputs.args }}
        ARTIFACT_NAME: ${{ inputs.artifact-name }}
    - if: ${{ !cancelled() && inputs.artifact-name != '' && steps.collect.outputs.verdict != '' }}
      uses: actions/upload-artifact@v4
      continue-on-error: true
      with:
        name: ${{ steps.collect.outputs.artifact }}
        path: ${{ steps.collect.outputs.folder }}
