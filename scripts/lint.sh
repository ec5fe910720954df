# shellcheck shell=bash disable=SC2034,SC2154
# ./dev lint and ./dev format.

# clang_tool NAME: versions differ in what they accept, so all use one. Before 22, clang-tidy also
# searched the system's headers, which took four times as long.
clang_tool() {
    local tool
    for tool in "$1-22" "$1"; do
        if [[ $("$tool" --version 2>/dev/null) == *"version 22."* ]]; then
            echo "$tool"
            return
        fi
    done
    fail "$1 22 is not on the PATH"
}

# choose_files [FILE]...: sets $cpp_files, $python_files, $shell_files and $page_files, by default
# to all. The last are relative to studio/.
choose_files() {
    local file files=()
    for file; do
        [[ -f $file ]] || fail "there is no file '$file'"
        files+=("$(realpath --relative-to="$root" "$file")")
    done
    cd "$root" || exit
    (($# > 0)) || mapfile -t files < <(
        find . \( -path ./build -o -path ./out -o -name node_modules -o -path ./studio/dist \
            -o -name test-results -o -name '.*' ! -name . ! -name .ci \) -prune \
            -o -type f -printf '%P\n' | sort
    )
    cpp_files=()
    python_files=()
    shell_files=()
    page_files=()
    for file in "${files[@]}"; do
        case $file in
            *.cpp | *.h | *.cu | *.cuh) cpp_files+=("$file") ;;
            *.py | *.pyi) python_files+=("$file") ;;
            *.sh | dev | .ci/run) shell_files+=("$file") ;;
            studio/*) page_files+=("${file#studio/}") ;;
        esac
    done
}

run_clang_format() {
    local tool
    tool=$(clang_tool clang-format)
    ((${#cpp_files[@]} == 0)) || "$tool" "$@" "${cpp_files[@]}"
}

# page_tool NAME [ARGS]: runs one of the studio's npm packages in its folder.
page_tool() {
    need_node
    "$root/scripts/npm_install.sh"
    (cd "$root/studio" && "node_modules/.bin/$1" "${@:2}")
}

run_prettier() {
    ((${#page_files[@]} == 0)) ||
        page_tool prettier --ignore-unknown --log-level warn "$@" "${page_files[@]}"
}

lint_page() {
    ((${#page_files[@]} > 0)) || return 0
    run_prettier --check || fail "./dev format mends the above"
    page_tool tsc
    local file scripts=()
    for file in "${page_files[@]}"; do
        case $file in *.ts | *.tsx | *.js) scripts+=("$file") ;; esac
    done
    ((${#scripts[@]} == 0)) || page_tool eslint --max-warnings 0 --no-warn-ignored "${scripts[@]}"
}

format() {
    need "${format_packages[@]}"
    choose_files "$@"
    run_clang_format -i
    run_prettier --write
    ((${#python_files[@]} > 0)) || return 0
    need_python
    "$python_bin/ruff" format --no-cache "${python_files[@]}"
}

lint_python() {
    ((${#python_files[@]} > 0)) || return 0
    need_python
    "$python_bin/ruff" format --no-cache --diff "${python_files[@]}" || fail "./dev format mends the above"
    "$python_bin/ruff" check --no-cache "${python_files[@]}"
    local file typed=()
    for file in "${python_files[@]}"; do
        [[ $file == python/tests/* ]] || typed+=("$file")
    done
    ((${#typed[@]} == 0)) ||
        MYPYPATH=python "$python_bin/mypy" --strict --cache-dir build/mypy "${typed[@]}"
}

# sources_in UNIT: the project's files that a compile command reads. See cmake/Unify.cmake.
sources_in() {
    if [[ $1 == */UnifiedSource_* ]]; then grep '^#include' "$1" | cut -d '"' -f 2; else echo "$1"; fi
}

# tidy_key UNIT: a hash of all that clang-tidy's verdict depends on. The checkout's own path is
# left out, so that a verdict holds in another clone too.
tidy_key() {
    local inputs
    inputs=$(
        echo "$tidy_setup" "${command_of[$1]}"
        jq -r --arg unit "$root/$1" '."translation-units"[].commands[] |
            select(."input-file" == $unit) | ."file-deps"[]' build/lint/includes.json |
            sort -u | xargs -d '\n' sha256sum
    )
    sha256sum <<<"${inputs//"$root"/}" | cut -d ' ' -f 1
}

# tidy_file TOOL UNIT MARK: prints the findings in one piece, or else leaves the file MARK.
tidy_file() {
    # Clang does not know all of GCC's warning flags, and warns of a deprecated call
    # inside GCC 12's std::stable_sort.
    local findings quiet=(--quiet --extra-arg=-Wno-unknown-warning-option
        --extra-arg=-Wno-deprecated-declarations)
    echo "clang-tidy $2"
    if findings=$("$1" -p build/lint "${quiet[@]}" "$2" 2>&1); then
        touch "$3"
    else
        echo "$findings"
        return 1
    fi
}

lint() {
    need "${program_packages[@]}" "${format_packages[@]}" "${lint_packages[@]}"
    choose_files "$@"
    run_clang_format --dry-run --Werror || fail "./dev format mends the above"
    ((${#shell_files[@]} == 0)) || shellcheck --external-sources "${shell_files[@]}"
    lint_python
    lint_page

    ((${#cpp_files[@]} > 0)) || return 0
    preset=lint
    with_every_source
    build build.ninja
    local file line unit units=()
    local -A command_of unit_of chosen
    while IFS=$'\t' read -r unit line; do
        unit=${unit#"$root/"}
        command_of[$unit]=$line
        for file in $(sources_in "$unit"); do unit_of[$file]=$unit; done
    done < <(jq -r '.[] | [.file, .command] | @tsv' build/lint/compile_commands.json)
    for file in "${cpp_files[@]}"; do
        [[ $file == *.cpp ]] || continue
        unit=${unit_of[$file]:-}
        if [[ -z $unit ]]; then
            echo "dev: $file is not in this build, so only its format is checked"
        elif [[ -z ${chosen[$unit]:-} ]]; then
            chosen[$unit]=true
            units+=("$unit")
        fi
    done
    ((${#units[@]} > 0)) || return 0
    "$(clang_tool clang-scan-deps)" -compilation-database build/lint/compile_commands.json \
        -format experimental-full -j "$jobs" >build/lint/includes.json

    local tool tidy_setup mark pending=()
    local passed=$cache/lint
    tool=$(clang_tool clang-tidy)
    tidy_setup=$("$tool" --version && declare -f tidy_file &&
        find . -path ./build -prune -o -name .clang-tidy -print0 | sort -z | xargs -0 sha256sum)
    mkdir -p "$passed"
    find "$passed" -type f -mtime +30 -delete
    for unit in "${units[@]}"; do
        mark=$passed/$(tidy_key "$unit")
        [[ -e $mark ]] || pending+=("$unit" "$mark")
    done
    export -f tidy_file
    if ((${#pending[@]} > 0)); then
        printf '%s\0' "${pending[@]}" | xargs -0 -n 2 -P "$jobs" bash -c 'tidy_file "$@"' - "$tool" ||
            fail "clang-tidy found the above"
    fi
    echo "lint passed; clang-tidy read $((${#pending[@]} / 2)) of ${#units[@]} units," \
        "and any others are unchanged since they passed"
}
