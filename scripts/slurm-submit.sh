#!/usr/bin/env bash
# Spreads one `revlist table` over a Slurm cluster. docs/long-runs.md explains it.
set -euo pipefail

usage() {
    cat >&2 <<'TEXT'
Usage: slurm-submit.sh DIR SHARDS CPUS SELECTION...
Example: slurm-submit.sh runs/16 8 64 -n 16

DIR must be on a file system that every node sees. Each of the SHARDS tasks gets CPUS cores.
Prints the id of the last job, which writes the tables to DIR/table.txt.
REVLIST names the binary [default: revlist on the PATH].
sbatch reads further options from SBATCH_PARTITION, SBATCH_TIMELIMIT, SBATCH_ACCOUNT and the like.
TEXT
    exit 2
}

[[ $# -ge 4 && $2 =~ ^[1-9][0-9]*$ && $3 =~ ^[1-9][0-9]*$ ]] || usage
dir=$(realpath -m -- "$1") shards=$2 cpus=$3
shift 3
if ! revlist=$(command -v "${REVLIST:-revlist}"); then
    echo "error: cannot find ${REVLIST:-revlist}: install it, or name it in REVLIST" >&2
    exit 2
fi
revlist=$(realpath "$revlist")

peak=$("$revlist" plan --dir "$dir" --threads "$cpus" --format csv "$@" | awk -F, '
    NR == 1 { for (i = 1; i <= NF; i++) if ($i == "memory_bytes") column = i; next }
    $column > most { most = $column }
    END { printf "%.0f", most / 2^20 }')
# Allow a quarter more than the plan. revlist uses at most nine tenths of a cgroup's limit.
limit=$((peak * 5 / 4 + 64 + cpus))
request=$((limit * 10 / 9 + 32))
mkdir -p "$dir"

submit() {
    sbatch --parsable --requeue --kill-on-invalid-dep=yes --nodes=1 --ntasks=1 \
        --cpus-per-task="$cpus" --mem="${request}M" \
        --open-mode=append --output="${dir//%/%%}/slurm-%j.log" "$@" | cut -d';' -f1
}

task=("$(dirname "$0")/slurm-task.sh" "$revlist" "$dir" --threads "$cpus" --memory "${limit}M" "$@")
# A shard does every stage that the directory allows. L needs the final M, so it gets a second array.
moves=$(submit --job-name=revlist-M --array="1-$shards" "${task[0]}" "$shards" "${task[@]:1}")
caps=$(submit --job-name=revlist-L --array="1-$shards" --dependency="afterok:$moves" \
    "${task[0]}" "$shards" "${task[@]:1}")
last=$(submit --job-name=revlist-table --dependency="afterok:$caps" "${task[0]}" whole "${task[@]:1}")
echo "submitted arrays $moves and $caps, and job $last, with ${request}M each" >&2
echo "$last"
