#!/usr/bin/env bash
# Shared by standalone.sh, yarn.sh and kubernetes.sh.
#
#   JAVA_HOME        the JDK, 25 or later; otherwise the java on the PATH
#   SPARK_HOME       the cluster's own Spark, 4.2 or later; otherwise the spark-submit on the PATH
#   PLASTIGRID_JAR   another jar or its URI, such as local:///opt/plastigrid.jar inside an image

# shellcheck source=submit-scripts/installation.sh
source "$(dirname "${BASH_SOURCE[0]}")/installation.sh"

# use_installed_spark KIND: sets spark_submit. An older Spark fails on Java 25 with an error that does not name the cause.
use_installed_spark() {
    local command remedy="set SPARK_HOME to Spark 4.2 or later" pattern=' version (([0-9]+)\.([0-9]+)[^[:space:]]*).*Using Scala'
    if [[ $1 == yarn ]]; then remedy+=", or add --ship-runtime"; fi
    command=$(command -v "${SPARK_HOME:+$SPARK_HOME/bin/}spark-submit") || fail "no spark-submit was found; $remedy"
    if [[ $("$command" --version 2>&1) =~ $pattern ]] && ((BASH_REMATCH[2] * 100 + BASH_REMATCH[3] < 402)); then
        fail "$command is Spark ${BASH_REMATCH[1]}, which does not run on Java $MIN_JAVA_VERSION; $remedy"
    fi
    spark_submit=("$command" --load-spark-defaults)
}

# submit KIND SPARK_SELECTOR [spark-submit options] COMMAND [arguments]
# SPARK_SELECTOR is a function that sets spark_submit, such as use_installed_spark.
submit() {
    local kind=$1 select_spark=$2 options=() spark_submit
    shift 2
    while [[ $# -gt 0 && $1 != run && $1 != report ]]; do
        options+=("$1")
        shift
    done
    if [[ $# -eq 0 ]]; then
        echo "usage: $kind.sh [spark-submit options] run STUDY --out DIR, or ... report DIR" >&2
        exit 2
    fi
    "$select_spark" "$kind"
    if [[ -z ${PLASTIGRID_JAR:-} ]]; then build_if_stale; fi
    exec "${spark_submit[@]}" --properties-file "$home/conf/spark-$kind.conf" "${options[@]}" "${PLASTIGRID_JAR:-$jar}" "$@"
}
