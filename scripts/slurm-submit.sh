#!/usr/bin/env bash
# Spreads one `revlist table` over a Slurm cluster. docs/long-runs.md explains it.
set -euo pipefail
shopt -s inherit_errexit

usage() {
    cat >&2 <<'TEXT'
Usage: slurm-submit.sh [--dry-run] DIR SHARDS CPUS SELECTION... [--memory SIZE]
Example: slurm-submit.sh runs/16 8 64 -n 16

Runs `revlist table SELECTION...` as Slurm jobs, and prints the id of the last job.
That job writes the tables to DIR/table.txt.

  DIR            The results directory. Every node must see it
  SHARDS         The number of jobs that share the work
  CPUS           The cores of each job
  --memory SIZE  The memory of each job's search [default: what the plan says that it needs]
  --dry-run      Show each job with its memory and its estimated time, and submit nothing

If a job runs out of time, wait until all have ended, and run the same command again.
It submits only what is left.

Set REVLIST to the path of the binary, if revlist is not on the PATH.
sbatch reads further options from SBATCH_PARTITION, SBATCH_TIMELIMIT, SBATCH_ACCOUNT and the like.
SBATCH_MEM_PER_NODE or SBATCH_MEM_PER_CPU sets the memory that each job asks Slurm for.
TEXT
    exit 2
}

is_dry=false words=()
for word; do
    if [[ $word == --dry-run ]]; then is_dry=true; else words+=("$word"); fi
done
set -- "${words[@]}"
[[ $# -ge 4 && $1 != -* && $2 =~ ^[1-9][0-9]*$ && $3 =~ ^[1-9][0-9]*$ ]] || usage
dir=$(realpath -m -- "$1") shards=$2 cpus=$3 selection=("${@:4}")
task=$(dirname "$(realpath "$0")")/slurm-task.sh
if ! revlist=$(command -v "${REVLIST:-revlist}"); then
    echo "error: cannot find ${REVLIST:-revlist}: install it, or name it in REVLIST" >&2
    exit 2
fi
revlist=$(realpath "$revlist")

# A job is sized for its own node. So it takes no limit from this shell, which may itself be a job.
unset SLURM_MEM_PER_NODE SLURM_MEM_PER_CPU SLURM_CPUS_PER_TASK
chosen_memory=${SBATCH_MEM_PER_NODE:-${SBATCH_MEM_PER_CPU:+$SBATCH_MEM_PER_CPU a CPU}}
# Up to so many MiB a job gets all that makes it faster. Beyond them it gets only what it needs
# to take at most twice as long, since a larger job waits longer, or fits no node.
readonly GENEROUS=8192

# Sets four figures from a plan: classes, seconds, and peak and limit in MiB.
plan() {
    local figures saved=()
    [[ ! -e $dir ]] || saved=(--dir "$dir")
    figures=$("$revlist" plan "${saved[@]}" --threads "$cpus" --format csv "${selection[@]}" "$@" | awk -F, '
        NR == 1 { split($0, name); next }
        { for (i = 1; i <= NF; i++) { sum[name[i]] += $i; if ($i > most[name[i]]) most[name[i]] = $i } }
        END {
            printf "%d %d", sum["classes"], sum["seconds"]
            printf " %d %d", most["memory_bytes"] / 2^20, most["memory_limit_bytes"] / 2^20
        }')
    read -r classes seconds peak limit <<<"$figures"
}

# Sets those figures for a shard, under the limit that suits it.
plan_shard() {
    if [[ " ${selection[*]}" == *" --memory"* ]]; then
        plan --shard "$1"
        ((peak <= limit)) ||
            echo "warning: shard $1 needs about --memory $((peak + 1))M. With less, its largest classes stay undone" >&2
        return
    fi
    plan --shard "$1" --memory 1024T
    limit=$((peak + peak / 4 + 64 + cpus))
    ((limit > GENEROUS)) || return 0
    local fastest=$seconds
    # Where a class does not fit the limit, the peak of a plan is what it needs.
    plan --shard "$1" --memory "${GENEROUS}M"
    ((peak <= limit)) || plan --shard "$1" --memory "$((peak / 1024 + 1))G"
    while ((seconds > 2 * fastest + 1)); do
        plan --shard "$1" --memory "$((limit + limit / 4))M"
    done
}

submitted=() cluster='' is_per_cpu=false
complaints=$(mktemp)
finish() {
    local status=$?
    rm -f "$complaints"
    if ((status != 0 && ${#submitted[@]} > 0)); then
        echo "cancelling the jobs that were already submitted: ${submitted[*]}" >&2
        scancel ${cluster:+"--clusters=$cluster"} "${submitted[@]}"
    fi
}
trap finish EXIT

# Calls sbatch once and shows all that it says, but for the job's id, which is noted.
enqueue() {
    local answer line status=0 id=
    answer=$(sbatch "$@" 2>"$complaints") || status=$?
    cat "$complaints" >&2
    # A site may print a greeting before the id, or after it.
    while IFS= read -r line; do
        if [[ $line =~ ^(Submitted batch job )?([0-9]+)(\;(.+))?$ ]]; then
            id=${BASH_REMATCH[2]} cluster=${BASH_REMATCH[4]}
        elif [[ -n $line ]]; then
            printf '%s\n' "$line" | tee -a "$complaints" >&2
        fi
    done <<<"$answer"
    [[ -z $id ]] || submitted+=("$id")
    ((status != 0)) || [[ -n $id ]] || give_up
    return "$status"
}

# Whether sbatch turned the job down for its memory. After a timeout the job may be queued after all.
is_memory_refused() {
    grep -qiE -- 'mem(ory|\b)' "$complaints" && ! grep -qiE 'time[d ]*out|in time|socket|connect' "$complaints"
}

give_up() {
    if is_memory_refused; then
        echo "error: the job was refused. To ask for other memory, add --memory SIZE or set SBATCH_MEM_PER_CPU." >&2
    else
        echo "error: sbatch did not confirm this job. It may be queued all the same, so the script did not retry." \
            "Cancel it if squeue shows it, and then run this command again." >&2
    fi
    exit 1
}

show() {
    local line
    printf -v line '%-13s  %-7s  %4s  %-11s  %s' "$@"
    if $is_dry; then echo "$line"; else echo "$line" >&2; fi
}

# Arguments: the job's name, its shard or "table", its cores, the MiB that revlist may use, its time in words,
# and options of sbatch.
submit() {
    local name=$1 shard=$2 cores=$3 limit=$4 time=$5
    # A search takes nine tenths of a job's memory at most, and the 128 MiB are for slurmstepd.
    # slurm-task.sh turns the request back into the limit.
    local request=$((limit * 10 / 9 + 128))
    show "$name" "${shard/table/-}" "$cores" "${chosen_memory:-${request}M}" "$time"
    if $is_dry; then return; fi

    local options=(--parsable --requeue --propagate=NONE --nodes=1 --ntasks=1 --cpus-per-task="$cores"
        --open-mode=append --output="${dir//%/%%}/slurm-%j.log" --job-name="$name" "${@:6}")
    local command=("$task" "$shard" "$revlist" "$dir" --threads "$cores" "${selection[@]}")
    if [[ -n $chosen_memory ]]; then
        enqueue "${options[@]}" "${command[@]}" || give_up
        return
    elif ! $is_per_cpu; then
        if enqueue "${options[@]}" --mem="${request}M" "${command[@]}"; then return; fi
        is_memory_refused || give_up
        echo "note: some sites allow only --mem-per-cpu, so that is tried" >&2
        is_per_cpu=true
    fi
    enqueue "${options[@]}" --mem-per-cpu="$((request / cores + 1))M" "${command[@]}" || give_up
}

# The option that makes a job wait for all so far. One that fails holds up no other.
after_those() {
    local IFS=:
    ((${#submitted[@]} == 0)) || echo "--dependency=afterany:${submitted[*]}"
}

declare -a limits=() times=()
for ((shard = 1; shard <= shards; shard++)); do
    plan_shard "$shard/$shards"
    ((classes == 0)) || limits[shard]=$limit times[shard]="$((seconds / 60 + 1)) min"
done
$is_dry || mkdir -p "$dir"

show job shard cpus memory "estimated time"
# A shard does every stage that the directory allows. M may wait for the first stage of all shards, and L
# needs the final M, so each runs three times.
for round in M M2 L; do
    waiting=$(after_those)
    for shard in "${!limits[@]}"; do
        submit "revlist-$round" "$shard/$shards" "$cpus" "${limits[shard]}" "${times[shard]}" ${waiting:+"$waiting"}
        times[shard]="included above"
    done
done
waiting=$(after_those)
submit revlist-table table 1 256 "1 min" ${waiting:+"$waiting"}

echo "The time limit of each job is ${SBATCH_TIMELIMIT:-the default of the partition, since SBATCH_TIMELIMIT is not set}." >&2
if $is_dry; then
    echo "This is a dry run: nothing was submitted." >&2
else
    last=${submitted[-1]} count=${#submitted[@]} submitted=()
    echo "submitted $count jobs, for the ${#limits[@]} shards that have work." \
        "If one runs out of time, run this command again when all have ended." >&2
    echo "$last"
fi
