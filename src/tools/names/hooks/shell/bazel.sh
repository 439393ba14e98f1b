#!/usr/bin/env bash
# Stands first on PATH as `bazel`, and has it run the tests whose results it has cached. No variable does that.
here=${0%/*}
PATH=${PATH//"$here:"/}

startup=()
while [[ $1 == -* ]]; do
  startup+=("$1")
  shift
done
case $1 in
  test | coverage) exec "${0##*/}" "${startup[@]}" "$1" --nocache_test_results "${@:2}" ;;
  *) exec "${0##*/}" "${startup[@]}" "$@" ;;
esac
