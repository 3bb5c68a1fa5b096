#!/usr/bin/env bash
# Times each feature from process start to exit: through the launcher, spark-submit and the Java API, on two tables.
# Needs GNU time, and a spark-submit under SPARK_HOME or on the PATH.
#
#   interfaces.sh [small] [large] [examples]      default: all
set -euo pipefail
home=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
(cd "$home" && mvn -B -q -Dquick -Dmaven.test.skip -pl benchmarks,dist -am package)

launcher=("$home/submit-scripts/plastigrid")
submit=("${SPARK_HOME:+$SPARK_HOME/bin/}spark-submit" --master 'local[*]' --driver-memory 4g "$home/spark-jobs/target/plastigrid.jar")
java=("${JAVA_HOME:+$JAVA_HOME/bin/}java" --add-modules=jdk.incubator.vector
    -cp "$home/benchmarks/target/classes:$(cat "$home/benchmarks/target/classpath")")

seconds() {
    /usr/bin/env time -o "$work/time" -f %e "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2; exit 1; }
    printf '%14s' "$(cat "$work/time")"
}

heading() {
    printf '\n%-60s%14s%14s%14s\n' "$1" launcher spark-submit 'Java, 1 core'
}

# study LABEL FILE
study() {
    rm -rf "$work/submitted" "$work/out"
    printf '%-60s' "$1"
    seconds "${launcher[@]}" run "$2" --out "$work/out"
    seconds "${submit[@]}" run "$2" --out "$work/submitted"
    seconds "${java[@]}" org.plastigrid.benchmarks.EndToEndBenchmark "$2"
    echo
}

other_command() {
    printf '%-60s' "$1"
    seconds "${launcher[@]}" "$@"
    rm -f "$work/model.onnx"
    [[ $1 != train ]] || rm "$work/model.json"
    seconds "${submit[@]}" "$@"
    echo
}

# The last one's results are what the other commands work on.
grids=(
    'trainer: trainscg, hidden: 11, epochs: 50'
    'trainer: trainlm, hidden: 5, epochs: 5'
    'model: perceptron, epochs: 50'
    'model: rbf, prototypes: 30, epochs: 50'
    'model: competitive, prototypes: 30, epochs: 50'
    'model: som, map: 9x7, epochs: 50'
    'model: lvq, prototypes: 30, epochs: 50'
    'pca: 6, epochs: 50'
    'select: sfs, select_max: 5, epochs: 50'
    'features: spectrum, epochs: 50'
    'features: gabor, epochs: 50'
    'hidden: 11, metaplasticity: density, epochs: 50'
    'hidden: 11, epochs: 50'
)

features_on() {
    "${java[@]}" org.plastigrid.benchmarks.SyntheticTable "$work/data.csv" "$1" 2>/dev/null
    heading "$1, 10 seeds"
    for grid in "${grids[@]}"; do
        printf 'data: {path: data.csv}\nseeds: 10\ngrid: {%s}\n' "$grid" >"$work/study.yaml"
        study "$grid" "$work/study.yaml"
    done
    rm -f "$work/model.json"
    other_command init "$work/data.csv"
    other_command plan "$work/study.yaml"
    other_command status "$work/out"
    other_command report "$work/out"
    other_command train "$work/out" --model "$work/model.json"
    other_command predict "$work/model.json" "$work/data.csv"
    other_command export "$work/model.json" --onnx "$work/model.onnx"
}

[[ $# -gt 0 ]] || set -- small large examples
for part in "$@"; do
    case $part in
        small) features_on 310x17x3 ;;
        large) features_on 60000x43x5 ;;
        examples)
            heading conf/
            for name in wbcd-metaplasticity textures agent; do
                study "$name.yaml" "$home/conf/$name.yaml"
            done
            ;;
    esac
done
