# shellcheck shell=bash disable=SC2034,SC2154
# ./dev fuzz.

# fuzz_target SECONDS NAME SEEDS...: from the project's root. The corpus grows from run to run.
fuzz_target() {
    local folder=build/fuzz/$2 seeds
    mkdir -p "$folder/corpus"
    # shellcheck disable=SC2206  # the patterns are to be expanded
    seeds=(${*:3})
    cp "${seeds[@]}" "$folder/corpus" || return
    if build/sanitize/throng_fuzz "--$2" -max_total_time="$1" -timeout=20 -malloc_limit_mb=64 \
        -artifact_prefix="$folder/" "$folder/corpus" >"$folder/log" 2>&1; then
        echo "$2: $(grep '^Done' "$folder/log")"
    else
        echo "$2 FAILED: $(grep -vE '^(#[0-9]|INFO)' "$folder/log" | head -n 80)"
        return 1
    fi
}

# fuzz [SECONDS [NAME]...]
fuzz() {
    local seconds=${1:-8} name line lines=() all
    [[ $seconds =~ ^[1-9][0-9]*$ ]] || fail "fuzz takes the seconds for each target, not '$seconds'"
    preset=sanitize
    build throng_fuzz
    cd "$root" || exit
    all=$(build/sanitize/throng_fuzz)
    (($# > 1)) || lines=("$all")
    for name in "${@:2}"; do
        line=$(awk -v name="$name" '$1 == name' <<<"$all")
        [[ -n $line ]] || fail "there is no target '$name'; choose from $(cut -d ' ' -f 1 <<<"$all" | xargs)"
        lines+=("$line")
    done
    export -f fuzz_target
    printf '%s\n' "${lines[@]}" | xargs -L 1 -P "$jobs" bash -c 'fuzz_target "$@"' - "$seconds" ||
        fail "to repeat a finding: build/sanitize/throng_fuzz --NAME build/fuzz/NAME/FILE"
}
