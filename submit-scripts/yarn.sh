#!/usr/bin/env bash
# Submits to YARN, with the settings in conf/spark-yarn.conf.
#
#   HADOOP_CONF_DIR=/etc/hadoop/conf yarn.sh [--ship-runtime] [spark-submit options] run hdfs:///STUDY --out hdfs:///DIR
#
# --ship-runtime uploads a JDK and the bundled Spark with the job, for a cluster whose own are too old.
#
#   PLASTIGRID_SHIPPED_JDK   the directory of the JDK to upload, if the nodes cannot run this machine's
set -euo pipefail
# shellcheck source=submit-scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

find_java_home() {
    "$java" -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java\.home = //p'
}

# pack_runtime JDK DIRECTORY: writes DIRECTORY/runtime.tar, with Spark's jars at the top and the JDK under jdk/.
pack_runtime() (
    cd "$2"
    ln -s "$1" jdk
    ln -s "$spark"/jars/*.jar .
    # A Linux distribution's JDK has links into /etc, which must be followed, and dangling links, which must be skipped.
    find -L ./*.jar jdk/{bin,conf,lib,release} -type f ! -name src.zip | tar -chf runtime.tar -T -
)

use_shipped_runtime() {
    local jdk=${PLASTIGRID_SHIPPED_JDK:-$(find_java_home)} staging_directory
    [[ -f $jdk/release && -f $jdk/lib/libjava.so ]] ||
        fail "$jdk is not a JDK for Linux; set PLASTIGRID_SHIPPED_JDK to an unpacked JDK that the cluster's nodes can run"
    require_java_version "$(sed -n 's/^JAVA_VERSION="\(.*\)"/\1/p' "$jdk/release")" "$jdk" PLASTIGRID_SHIPPED_JDK
    build_if_stale

    staging_directory=$(mktemp -d)
    # The pipe closes when the submitting process ends, even by SIGKILL.
    exec 8> >(trap '' INT TERM HUP && cat && rm -rf "$staging_directory")
    pack_runtime "$(CDPATH='' cd "$jdk" && pwd)" "$staging_directory"

    # These belong to the installed Spark, and would put its jars and settings into the job.
    unset SPARK_CONF_DIR SPARK_DIST_CLASSPATH
    export SPARK_HOME=$spark SPARK_SCALA_VERSION=2.13
    # YARN unpacks spark.yarn.archive here in each container, which leaves --archives to the user.
    local container_jdk=./__spark_libs__/jdk
    local class_path="$spark/jars/*${HADOOP_CONF_DIR:+:$HADOOP_CONF_DIR}${YARN_CONF_DIR:+:$YARN_CONF_DIR}"
    read_jvm_options -cp "$class_path"
    spark_submit=(
        "$java" "${jvm_options[@]}" org.apache.spark.deploy.SparkSubmit
        --conf "spark.yarn.archive=file:$staging_directory/runtime.tar"
        --conf spark.yarn.populateHadoopClasspath=false
        --conf "spark.yarn.appMasterEnv.JAVA_HOME=$container_jdk"
        --conf "spark.executorEnv.JAVA_HOME=$container_jdk"
    )
}

select_spark=use_installed_spark
arguments=()
for argument in "$@"; do
    if [[ $argument == --ship-runtime ]]; then select_spark=use_shipped_runtime; else arguments+=("$argument"); fi
done
# A container has no locale, and its driver would misread non-ASCII arguments.
submit yarn "$select_spark" --master yarn --conf spark.yarn.appMasterEnv.LC_ALL=C.UTF-8 ${arguments[@]+"${arguments[@]}"}
