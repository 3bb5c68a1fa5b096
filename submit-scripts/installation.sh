#!/usr/bin/env bash
# Sourced by every script here. It checks the JDK, selects a UTF-8 locale in place of an ASCII one, and sets these variables:
#
#   home    the checkout or the unpacked archive
#   java    the java command
#   jar     plastigrid.jar
#   spark   the SPARK_HOME of the bundled Spark, which has only jars/

readonly MIN_JAVA_VERSION=25

fail() {
    echo "plastigrid: $1" >&2
    exit 1
}

# require_java_version VERSION LOCATION VARIABLE_THAT_SELECTS_IT
require_java_version() {
    [[ $1 =~ ^(1\.)?([0-9]+) && ${BASH_REMATCH[2]} -ge $MIN_JAVA_VERSION ]] ||
        fail "JDK $MIN_JAVA_VERSION or later is required, but $2 is version ${1:-unknown}; set $3 to a newer JDK"
}

is_stale() {
    [[ ! -f $jar || ! -f $spark/jars/spark-core_2.13.jar ]] ||
        [[ -n $(find "$home"/{.,*}/pom.xml "$home"/spark-jobs/package-lock.json "$home"/{core,spark-jobs}/src/main \
            -newer "$jar" -print -quit) ]]
}

build() {
    command -v mvn >/dev/null || fail "Maven 3.10 or later is required to build this checkout; install it, or use the archive"
    command -v npm >/dev/null || fail "npm (Node.js 26) is required to build this checkout; install it, or use the archive"
    echo "Building Plastigrid..." >&2
    # A study that is running keeps the old jar only if the new one is another file.
    rm -f "$jar"
    if ! (cd "$home" && mvn -B -q -Dquick -Dmaven.test.skip -pl dist -am package) >"$spark/build.log" 2>&1 </dev/null; then
        rm -f "$jar"
        cat "$spark/build.log" >&2
        fail "the build failed"
    fi
}

build_if_stale() {
    if [[ -f $home/pom.xml ]] && is_stale; then
        mkdir -p "$spark"
        (
            if command -v flock >/dev/null; then flock 9; fi
            if is_stale; then build; fi
        ) 9>"$spark/build.lock"
    fi
}

# Under the C locale, or one that is not installed, Java cannot open a path that has non-ASCII characters.
select_utf8_locale() {
    local candidate
    # For a locale that is not installed, "locale" prints a warning before the character set.
    [[ $(locale charmap 2>&1) =~ ^(ANSI_X3.4-1968|US-ASCII)$|locale: ]] || return 0
    candidate=$(locale -a 2>/dev/null | grep -iE '\.utf-?8$' | LC_ALL=C sort | head -n 1) || true
    export LC_ALL=${candidate:-C.UTF-8}
}

# read_jvm_options [OPTION...]: sets jvm_options to those of conf/jvm.options, followed by the arguments. It omits a
# default that the JVM's environment variables set, since the command line would override them, and G1 if the user
# selects another collector, since the JVM refuses two.
read_jvm_options() {
    local environment_options user_options option name
    environment_options=$(expand_option_files "${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-}")
    user_options="$environment_options $(expand_option_files "$*")"
    jvm_options=()
    while IFS= read -r option; do
        case $option in
            '' | '#'*) continue ;;
            -XX:CompileCommand=*) ;;
            -XX:+UseG1GC)
                if [[ $user_options =~ -XX:(\+Use(Serial|Parallel|Z|Shenandoah|Epsilon)|-UseG1)GC ]]; then continue; fi
                ;;
            -Xlog:disable) if [[ $environment_options == *-Xlog* ]]; then continue; fi ;;
            -XX:* | -D*)
                name=${option#-XX:}
                name=${name#[+-]}
                if [[ "$environment_options " =~ [:+-]"${name%%=*}"[=[:space:]] ]]; then continue; fi
                ;;
        esac
        jvm_options+=("$option")
    done <"$home/conf/jvm.options"
    jvm_options+=("$@")
}

# Prints JVM options, and the contents of each @FILE or -XX:VMOptionsFile=FILE among them.
expand_option_files() {
    local words word file
    read -r -d '' -a words <<<"$1" || true
    for word in ${words[@]+"${words[@]}"}; do
        file=${word#@}
        file=${file#-XX:VMOptionsFile=}
        if [[ $file != "$word" && -f $file ]]; then sed 's/#.*//' "$file"; else printf '%s\n' "$word"; fi
    done
}

select_utf8_locale
java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") ||
    fail "no java was found; install JDK $MIN_JAVA_VERSION or later, or set JAVA_HOME"
# Unlike -version, -fullversion starts no JVM.
require_java_version "$("$java" -fullversion 2>&1 | sed -n 's/.* full version "\(.*\)"/\1/p')" "$java" JAVA_HOME

home=$(CDPATH='' cd -P "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
if [[ -f $home/pom.xml ]]; then
    jar=$home/spark-jobs/target/plastigrid.jar
    spark=$home/dist/target
else
    jar=$home/plastigrid.jar
    spark=$home
fi
