#!/usr/bin/env bash
# Submits to a Spark standalone cluster, with the settings in conf/spark-standalone.conf.
#
#   SPARK_MASTER=spark://head:7077 standalone.sh [spark-submit options] run STUDY --out DIR
set -euo pipefail
# shellcheck source=submit-scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

submit standalone use_installed_spark --master "${SPARK_MASTER:?set it to spark://HOST:7077}" "$@"
