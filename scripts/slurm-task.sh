#!/usr/bin/env bash
# One job of slurm-submit.sh. A requeued job runs the same command, which resumes.
#
# Usage: slurm-task.sh SHARDS|whole REVLIST DIR FLAGS...
set -euo pipefail
shards=$1 revlist=$2 dir=$3
shift 3

if [[ $shards == whole ]]; then
    "$revlist" table --dir "$dir" "$@" >"$dir/table.txt.part"
    mv "$dir/table.txt.part" "$dir/table.txt"
else
    exec "$revlist" table --dir "$dir" --shard "$SLURM_ARRAY_TASK_ID/$shards" "$@" >/dev/null
fi
