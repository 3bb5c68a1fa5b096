"""Stores what a release writes for each study of a fixture directory: python3 make_fixtures.py CHECKOUT 0.1.0

CHECKOUT is a checkout of that release, and JAVA_HOME the JDK that it requires. README.md describes the files.
"""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CHECKOUT, RELEASE = (Path(argument).resolve() for argument in sys.argv[1:])
LAUNCHER = CHECKOUT / "submit-scripts/plastigrid"
JAR = CHECKOUT / "spark-jobs/target/plastigrid.jar"
JDK_TOOLS = Path(os.environ["JAVA_HOME"], "bin")
STUDIES_WITHOUT_MODELS = {"agent", "interrupted", "training"}
CODEBOOK_FAMILIES = {"competitive", "som", "lvq"}


def run_command(study, *arguments):
    """Paths are relative to the study's directory, because the manifest records them."""
    return subprocess.run([LAUNCHER, *arguments], cwd=study, check=True, stdout=subprocess.PIPE).stdout


def build_function_jar(jar):
    """Compiles the transfer function of the release's manual against the release's jar."""
    source = re.search(r"```java\n(.*?)```", (CHECKOUT / "docs/functions.md").read_text(), re.DOTALL)[1]
    imports = ["java.util.List", "org.plastigrid.function.TransferFunction", "org.plastigrid.kernel.Expr"]
    with tempfile.TemporaryDirectory() as directory:
        services = Path(directory, "META-INF/services")
        services.mkdir(parents=True)
        (services / "org.plastigrid.function.TransferFunction$Provider").write_text("example.BentIdentity\n")
        file = Path(directory, "BentIdentity.java")
        file.write_text("package example;\n" + "".join(f"import {name};\n" for name in imports) + source)
        subprocess.run([JDK_TOOLS / "javac", "-cp", JAR, "-d", directory, file], check=True)
        subprocess.run([JDK_TOOLS / "jar", "cf", jar, "-C", directory, "."], check=True)


def store_results(study):
    if (study / "earlier.yaml").exists():
        run_command(study, "run", "earlier.yaml", "--out", "results")
    if study.name != "interrupted":
        run_command(study, "run", "study.yaml", "--out", "results")
        return
    with subprocess.Popen([LAUNCHER, "run", "study.yaml", "--out", "results", "--master", "local[4]"], cwd=study) as run:
        while run.poll() is None and not any(study.glob("results/runs/*.parquet")):
            time.sleep(0.1)
        run.kill()


def store_answers(study):
    """Reports and extends a copy, so that the stored directory stays as "run" left it."""
    expected = study / "expected"
    shutil.copytree(study / "results", study / "copy")
    run_command(study, "report", "copy", "--export", "csv")
    shutil.move(study / "copy/export", expected)
    (expected / "status.json").write_bytes(run_command(study, "status", "copy", "--json"))
    if study.name != "agent":
        dataset = next(read_summary(study))["dataset"]
        outputs = ["--curve", "expected/replay-curve.csv", "--predictions", "expected/replay-predictions.csv"]
        run_command(study, "train", "copy", "--dataset", dataset, "--seed", "2", *outputs)
    run_command(study, "run", "extended.yaml", "--out", "copy")
    (expected / "extended-summary.csv").write_bytes(run_command(study, "report", "copy", "--export", "csv"))
    shutil.rmtree(study / "copy")


def read_summary(study):
    return csv.DictReader((study / "expected/summary.csv").read_text().splitlines())


def store_models(study):
    (study / "models").mkdir()
    for row in read_summary(study):
        stem = f"models/{row['model']}-{row['config_id'][:8]}"
        run_command(study, "train", "results", "--config", row["config_id"], "--model", f"{stem}.json")
        files = [f"{stem}.json"]
        if row["model"] in CODEBOOK_FAMILIES:
            run_command(study, "export", f"{stem}.json", "--cod", f"{stem}.cod")
            files.append(f"{stem}.cod")
        dataset = json.loads((study / files[0]).read_text())["provenance"]["dataset"]
        new_rows = next((RELEASE / "data").glob(f"{dataset}-new*")).name
        for file in files:
            (study / f"{file}.csv").write_bytes(run_command(study, "predict", file, f"../data/{new_rows}"))


def store_program_output(directory):
    command = [JDK_TOOLS / "java", "--add-modules=jdk.incubator.vector", "-cp", JAR, directory / "UserProgram.java", directory]
    (directory / "output.txt").write_bytes(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def main():
    run_command(RELEASE, "--version")
    store_program_output(RELEASE / "program")
    jar = RELEASE / "own-function/bent.jar"
    build_function_jar(jar)
    os.environ["PLASTIGRID_CLASSPATH"] = str(jar)
    for study in sorted(file.parent for file in RELEASE.glob("*/study.yaml")):
        if (study / "results").exists():
            continue
        store_results(study)
        # The page embeds a 1 MB chart library, and no command reads it.
        (study / "results/report.html").unlink(missing_ok=True)
        store_answers(study)
        if study.name not in STUDIES_WITHOUT_MODELS:
            store_models(study)


if __name__ == "__main__":
    main()
