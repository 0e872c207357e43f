# Part of bin/sengi in a checkout: builds $lib if a source is newer than the jar that the build writes last.

lock=$home/cli/target/build.lock

is_stale() {
    [ ! -f "$lib/sengi-cli.jar" ] || [ -n "$(find "$home/pom.xml" \
        "$home/engine/pom.xml" "$home/engine/src/main" "$home/jobs/pom.xml" "$home/jobs/src/main" \
        "$home/cli/pom.xml" "$home/cli/src/main" -newer "$lib/sengi-cli.jar" 2>/dev/null)" ]
}

# The lock is a link, made in one step, whose target is its owner's process id.
take_lock() {
    until ln -s $$ "$lock" 2>/dev/null; do
        sleep 1
        if owner=$(readlink "$lock") && ! kill -0 "$owner" 2>/dev/null && [ "$(readlink "$lock")" = "$owner" ]; then
            rm -f "$lock"
        fi
    done
}

build() {
    check_java
    command -v mvn >/dev/null || fail "Sengi needs building, and mvn is not on the PATH" "install Maven 3.8 or later"
    echo "sengi: building from the sources in $home" >&2
    # The jar is dated from the start, so that an edit made during the build counts as newer.
    touch "$lock.start"
    # Maven's output is shown only on failure: on newer Javas it warns of its own libraries.
    if ! output=$(cd "$home" && mvn -B -q -Dquick -Dmaven.test.skip -pl cli -am package </dev/null 2>&1); then
        printf '%s\n' "$output" >&2
        fail "the build failed" "see Maven's messages above"
    fi
    touch -r "$lock.start" "$lib/sengi-cli.jar"
}

if is_stale || [ -h "$lock" ]; then
    mkdir -p "$home/cli/target" && [ -w "$home/cli/target" ] ||
        fail "Sengi needs building, and $home is read-only" "run bin/sengi once as its owner"
    (
        take_lock
        trap 'rm -f "$lock" "$lock.start"' EXIT
        trap 'exit 130' HUP INT TERM
        if is_stale; then build; fi
    ) || exit
fi
