#!/usr/bin/env bash
# Times whole studies through the launcher, for the figures in docs/performance.md. Needs GNU time and two cores.
#
#   scaling.sh [start] [size] [cores]      default: all
set -euo pipefail
home=$(cd "$(dirname "$0")/.." && pwd)
launcher=$home/submit-scripts/plastigrid
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$launcher" --version

timed() {
    local label=$1
    shift
    /usr/bin/env time -o "$work/time" -f '%e s, %M KiB at most' "$@" >"$work/log" 2>&1 || { cat "$work/log"; exit 1; }
    printf '%-44s %s; %s\n' "$label" "$(cat "$work/time")" "$(grep -E '^Trained|^Estimate' "$work/log" || true)"
}

# study TABLE SEEDS GRID
study() {
    printf 'data: {path: "%s"}\nseeds: %s\ngrid: %s\n' "$home/data-samples/$1" "$2" "$3" >"$work/study.yaml"
}

train() {
    local label=$1
    shift
    rm -rf "$work/out"
    timed "$label" "$launcher" run "$work/study.yaml" --out "$work/out" --conf spark.driver.memory=1g "$@"
}

on_one_and_two_cores() {
    timed "$1: plan" "$launcher" plan "$work/study.yaml"
    train "$1: one core" --master 'local[1]'
    train "$1: two cores" --master 'local[2]'
}

axis='{from: 0.001, to: 0.9, steps: 1000}'
[[ $# -gt 0 ]] || set -- start size cores
for part in "$@"; do
    case $part in
        start)
            timed --help "$launcher" --help
            study iris.csv 1000 "{learning_rate: $axis, momentum: $axis}"
            timed "plan of a billion runs" "$launcher" plan "$work/study.yaml"
            study iris.csv 1 '{hidden: 8}'
            train "one run"
            timed "the main study" "$launcher" run "$home/conf/wbcd-metaplasticity.yaml" --out "$work/main"
            ;;
        size)
            for seeds in 100 1000; do
                study iris.csv $seeds "{hidden: 2, epochs: 1, learning_rate: $axis}"
                train "${seeds}000 tiny runs"
                echo "    $(find "$work/out/runs" -type f | wc -l) files, $(du -sk "$work/out/runs" | cut -f1) KiB"
            done
            timed "status of those" "$launcher" status "$work/out"
            timed "report of those" "$launcher" report "$work/out" --conf spark.driver.memory=1g
            ;;
        cores)
            # The first study is over as soon as the kernels are warm, so its time is the start-up within training.
            for seeds in 32 768; do
                study ionosphere.csv $seeds '{hidden: 8, epochs: [80, 8000]}'
                on_one_and_two_cores "$seeds seeds, costs 1 to 100"
            done
            ;;
    esac
done
