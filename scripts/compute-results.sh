#!/usr/bin/env bash
# Computes everything that results/ stores. It resumes, so finished runs cost nothing.
#
# Usage: scripts/compute-results.sh [tables|second-runs|hunts|audit|certified|theorems|substring]...    (default: all)
# REVLIST names the binary [default: target/release/revlist], and REVLIST_CHECK the checker [default: beside it].
set -euo pipefail
root=$(dirname "$0")/..
revlist=${REVLIST:-$root/target/release/revlist}
checker=${REVLIST_CHECK:-$revlist-check}
results=$root/results

table() {
    "$revlist" table --dir "$results/$1" "${@:2}" >/dev/null
    "$revlist" merge --dir "$results/$1" --pack --quiet
}

# Writes the output of a command to a file, which keeps its old content if the command fails.
capture() {
    if "${@:2}" >"$1.part"; then
        mv "$1.part" "$1"
    else
        rm -f "$1.part"
        return 1
    fi
}

# Arguments: the directory, and flags for every run.
short_lists() {
    table "$@" -n 13..40 -k 1..4 --only C,M,L,L_any
    table "$@" -n 13..30 -k 5 --only C,M,L,L_any
    table "$@" -n 16..24 -k 6
    table "$@" -n 16..18 -k 7
}

tables() {
    table . -n 1..12 --only C,M,L,L_any
    table . -n 2..12 --by sum
    table . -n 13 --method matrix
    table . -n 14
    table . -n 15
    table . -n 16 --method matrix --memory 20G
    table . -n 13..16 --only L_any
    table . -n 13..15 --by sum
    short_lists .
    table . -n 19..20 -k 7
    table . -n 17..20 -k 8 --memory 18G
    table . -n 17 -k 10 --memory 18G
    table . -n 17..18 -k 9 --memory 18G
    table . -n 17 --memory 20G
}

# The full store takes every class that fits it.
row_16_again() {
    local run=(second-runs/row16-variant -n 16 --method matrix --variant 1 --memory 20G --by length)
    table "${run[@]}" --sum 16..106 --store full
    table "${run[@]}" --only C,M,L,L_any
}

# `table` would sweep the low sums of the uncertified cells as the first run did, so those are given short gates.
# In the first round each part finds its floors, and in the second it gets those of the others.
row_16_by_descent() {
    local run=(second-runs/row16-descent -n 16 --variant 3 --memory 4G)
    local low=("${run[@]}" -k 10..12 --by length --only "C,M" --method descent)
    for _ in 1 2; do
        table "${low[@]}" --sum 61..70 --cap 9
        table "${low[@]}" --sum 71..92 --cap 10
        table "${run[@]}" --by length --only C,M --sum 93..120
    done
    table "${run[@]}"
}

# For C and M, each class that the first run capped gets another cap.
# Arguments: n, k, a cap, the sums that get that cap, and the cap for the others.
large_cell_again() {
    local run=(second-runs/large-cells-capped -n "$1" -k "$2" --variant 1 --memory 18G)
    table "${run[@]}" --by length --only C,M --cap "$3" --sum "$4"
    table "${run[@]}" --cap "$5"
}

second_runs() {
    table second-runs/rows1-12-scalar -n 1..12 --only C,M,L,L_any --method scalar --variant 1
    table second-runs/rows1-12-scalar -n 2..12 --by sum --method scalar --variant 1
    table second-runs/row13-scalar -n 13 --only C,M,L,L_any --method scalar --variant 1
    table second-runs/row14-variant -n 14 --only C,M,L,L_any --variant 1
    table second-runs/row15-variant -n 15 --only C,M,L,L_any --variant 1
    table second-runs/sums-variant -n 13..15 --by sum --variant 1
    table second-runs/row15-stepping -n 15 --store stepping --memory 3G
    short_lists second-runs/short-lists-variant --variant 1
    table second-runs/large-cells-capped -n 19..20 -k 7 --cap 9 --variant 1
    large_cell_again 17 8 9 82..90,93,98..101 10
    large_cell_again 18 8 9 92..116 10
    large_cell_again 19 8 9 104..112,116..124 10
    large_cell_again 20 8 9 114,120,124..132 10
    large_cell_again 17 9 12 53..65,91..98 11
    large_cell_again 17 10 12 62..99 13
    large_cell_again 18 9 12 54..65,69,97..108,111,116..119,121 11
    row_16_again
    table second-runs/row16-capped -n 16 -k 2..10 --variant 2
    table second-runs/rows12-15-descent -n 12..15 --only C,M --method descent
    row_16_by_descent
}

# In order, since each hunt grows the finds of the row before. A row that has finds is left alone.
hunts() {
    local n
    for n in {16..24}; do
        compgen -G "$results/hunts/n$n-*.txt" >/dev/null ||
            "$revlist" hunt -n "$n" --timeout 1200 --seed 1 --dir "$results" >/dev/null
    done
}

audit() {
    capture "$results/audit.csv" "$revlist" audit --dir "$results" -n 11..40 --format csv
}

check_cells() {
    "$revlist" certify --dir "$results" "$@" | "$checker"
}

# Certifies one piece, unless its file holds a sealed verdict. Any other file of that name is replaced.
# Arguments: the file's name, and the flags that choose its cells.
verdict() {
    local file=$results/certified/$1.txt
    if grep -qs '^seal: ' "$file"; then
        return
    fi
    echo "certifying $1" >&2
    capture "$file" check_cells "${@:2}" || uncertified+=("$1")
}

# The cheapest first. A piece that fails, as for lack of memory, does not hold up the others.
certified() {
    local n uncertified=()
    mkdir -p "$results/certified"
    verdict row16-k15-16 -n 16 -k 15..16
    verdict rows1-10 -n 1..10
    verdict row11 -n 11
    verdict row12 -n 12
    verdict rows17-24-k1-4 -n 17..24 -k 1..4
    verdict row13 -n 13
    verdict rows17-24-k5 -n 17..24 -k 5
    for n in {17..22}; do
        verdict "row$n-k6" -n "$n" -k 6
    done
    verdict row17-k7 -n 17 -k 7
    verdict row23-k6 -n 23 -k 6
    verdict row24-k6 -n 24 -k 6
    verdict row14 -n 14
    verdict row18-k7 -n 18 -k 7
    verdict row20-k7 -n 20 -k 7
    verdict row19-k7 -n 19 -k 7
    verdict row17-k8 -n 17 -k 8
    verdict row16-k1-9 -n 16 -k 1..9
    verdict row15 -n 15
    if ((${#uncertified[@]})); then
        echo "error: not certified: ${uncertified[*]}" >&2
        return 1
    fi
}

# Arguments: the file's name, k, the first row, the parity, the moves and the length.
upper_bound() {
    local proof=$results/theorems/upper-$1.txt
    [[ -e $proof ]] || capture "$proof" "$revlist" prove -k "$2" --from "$3" --parity "$4" --moves "$5" --max-length "$6"
}

# The lower bounds are a statement and a family each, and are not computed.
theorems() {
    upper_bound k2 2 7 any 4 4
    upper_bound k3 3 9 any 8 5
    upper_bound k4 4 12 any 12 6
    upper_bound k4-odd 4 13 odd 10 7
    upper_bound k5 5 16 any 16 7
    upper_bound k5-odd 5 13 odd 14 8
    "$checker" "$results"/theorems/*.txt
}

substring() {
    mkdir -p "$results/substring"
    capture "$results/substring/losing.csv" "$revlist" substring --losing 1e6 --format csv
    capture "$results/substring/counts.csv" "$revlist" substring --counts 1e9 --format csv
}

(($#)) || set -- tables second-runs hunts audit certified theorems substring
for part; do
    case $part in
    tables | second-runs | hunts | audit | certified | theorems | substring) "${part/-/_}" ;;
    *)
        echo "error: there is no part '$part': choose tables, second-runs, hunts, audit, certified, theorems or substring" >&2
        exit 2
        ;;
    esac
done
