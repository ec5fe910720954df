# shellcheck shell=bash disable=SC2034,SC2154
# ./dev test, test-page, sanitize and test-arm. A label is one program, or one folder of scripts.

engine_labels=(core params space fields measure agents script bugs1991 life formats scenario studio)

every_label() {
    local file
    for file in "$root"/tests/*/CMakeLists.txt; do basename "${file%/*}"; done
    printf '%s\n' python logic
}

# test_names LABEL: as they stand in the sources, since a program that is not built cannot list them.
test_names() {
    local sources=("$root/tests/$1"/*.cpp)
    case $1 in
        python) basename -s .py "$root"/python/tests/test_*.py | sed 's/^test_/Python./' ;;
        page) basename -s .spec.ts "$root"/studio/tests/*.spec.ts | sed 's/^/Page./' ;;
        logic) basename -s .spec.ts "$root"/studio/tests/logic/*.spec.ts | sed 's/^/Logic./' ;;
        *)
            cat "${sources[@]}" | tr -d ' \n' | grep -oE 'TEST(_[FP]|_SUITE_P)?\(\w+,\w+' |
                sed -E 's/^TEST_SUITE_P\((.*),/\1\//; s/^.*\((.*),/\1./'
            # A parameter's name ends that of its test.
            if grep -q INSTANTIATE_TEST "${sources[@]}"; then
                grep -rohE '\{"[A-Z]\w+",' "$root/tests/$1" | tr -d '{",' || true
            fi
            ;;
    esac
}

# Narrows $labels by the -L and -R among ctest's ARGS.
choose_labels() {
    local label named
    while (($# > 1)); do
        case $1 in
            -L | --label-regex) mapfile -t labels < <(printf '%s\n' "${labels[@]}" | grep -E -- "$2") ;;
            -R | --tests-regex)
                named=()
                for label in "${labels[@]}"; do
                    if test_names "$label" | grep -E -- "$2" >/dev/null; then named+=("$label"); fi
                done
                # Failing that, it may match a name that is made at run time.
                ((${#named[@]} == 0)) || labels=("${named[@]}")
                ;;
        esac
        shift
    done
}

# run_tests [ARGS]: builds and runs those of $labels that ctest's ARGS choose.
run_tests() {
    local label chosen=()
    choose_labels "$@"
    ((${#labels[@]} > 0)) || fail "no label matches; there are $(every_label | xargs)"
    need "${program_packages[@]}"
    with_tests
    for label in "${labels[@]}"; do
        case $label in
            cli) need "${judge_packages[@]}" && with_mpi ;;
            dis) need "${judge_packages[@]}" ;;
            python) with_python ;;
            server | logic | page)
                with_export
                # Other systems have no such package, and there its test is skipped.
                if [[ $label == page && -z ${THRONG_FIREFOX:-} ]] && grep -qsx ID=debian /etc/os-release
                then
                    need "${firefox_packages[@]}"
                fi
                if ! has_emscripten; then
                    echo "dev: the tests of '$label' are left out, for want of Emscripten" >&2
                    continue
                fi
                ;;
        esac
        chosen+=("$label")
    done
    ((${#chosen[@]} > 0)) || fail "no test is left to run"
    build "${chosen[@]/#/test_}"
    cd "$root" || exit
    exec ctest --preset "$preset" --parallel "$jobs" \
        --label-regex "^($(IFS='|' && echo "${chosen[*]}"))\$" "$@"
}
