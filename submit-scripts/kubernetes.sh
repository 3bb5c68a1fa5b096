#!/usr/bin/env bash
# Submits to Kubernetes, with the settings in conf/spark-kubernetes.conf.
#
#   SPARK_MASTER=k8s://https://API:6443 SPARK_IMAGE=IMAGE SPARK_UPLOAD=s3a://BUCKET/uploads \
#       kubernetes.sh [spark-submit options] run s3a://BUCKET/STUDY --out s3a://BUCKET/DIR
set -euo pipefail
# shellcheck source=submit-scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

submit kubernetes use_installed_spark --master "${SPARK_MASTER:?set it to k8s://https://HOST:PORT}" \
    --conf "spark.kubernetes.container.image=${SPARK_IMAGE:?set it to an image with Spark 4.2 and Java 25, or later}" \
    --conf spark.kubernetes.driverEnv.LC_ALL=C.UTF-8 \
    ${SPARK_UPLOAD:+--conf "spark.kubernetes.file.upload.path=$SPARK_UPLOAD"} "$@"
