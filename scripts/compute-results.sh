#!/usr/bin/env bash
# Computes everything that results/ stores. It resumes, so finished runs cost nothing.
#
# Usage: scripts/compute-results.sh [tables|second-runs|audit|substring]...    (default: all)
# REVLIST names the binary [default: target/release/revlist].
set -euo pipefail
root=$(dirname "$0")/..
revlist=${REVLIST:-$root/target/release/revlist}
results=$root/results

table() {
    "$revlist" table --dir "$results/$1" "${@:2}" >/dev/null
}

# Writes the output of a command to a file, which keeps its old content if the command fails.
capture() {
    "${@:2}" >"$1.part"
    mv "$1.part" "$1"
}

tables() {
    table . -n 1..12 --only C,M,L,L_any
    table . -n 2..12 --by sum
    table . -n 13 --method matrix
    table . -n 14
    table . -n 16..40 -k 1..4
    table . -n 16..24 -k 5
    table . -n 16..18 -k 6
    table . -n 15
}

second_runs() {
    table second-runs/rows1-12-scalar -n 1..12 --only C,M,L,L_any --method scalar --variant 1
    table second-runs/rows1-12-scalar -n 2..12 --by sum --method scalar --variant 1
    table second-runs/row13-scalar -n 13 --method scalar --variant 1
    table second-runs/row14-variant -n 14 --variant 1
    table second-runs/row15-variant -n 15 --variant 1
    table second-runs/row15-stepping -n 15 --store stepping --memory 3G
}

audit() {
    capture "$results/audit.csv" "$revlist" audit --dir "$results" -n 11..40 --format csv
}

substring() {
    mkdir -p "$results/substring"
    capture "$results/substring/losing.csv" "$revlist" substring --losing 1e6 --format csv
    capture "$results/substring/counts.csv" "$revlist" substring --counts 1e9 --format csv
}

(($#)) || set -- tables second-runs audit substring
for part; do
    case $part in
    tables | second-runs | audit | substring) "${part/-/_}" ;;
    *)
        echo "error: there is no part '$part': choose tables, second-runs, audit or substring" >&2
        exit 2
        ;;
    esac
done
