# Lays out the built program, or the Python package, with all that it needs but the C library. Sourced after setup.sh and use_toolchain.
# shellcheck shell=bash disable=SC2154

qt_plugins=(
    iconengines/libqsvgicon.so imageformats/libqsvg.so
    platforms/libq{offscreen,wayland,xcb}.so platformthemes/libqxdgdesktopportal.so
    platforminputcontexts/lib{compose,ibus}platforminputcontextplugin.so
    wayland-decoration-client/libbradient.so wayland-shell-integration/libxdg-shell.so
)
fonts=(DejaVuSans.ttf NotoSansCJKsc-VF.ttf Ubuntu-{R,M,B,RI}.ttf UbuntuMono-R.ttf)

# Prints the toolchain's libraries that these files load.
libraries_of() {
    ldd "$@" | sed -n 's/^.* => \(.*\) (0x[0-9a-f]*)$/\1/p' | xargs -d '\n' realpath --no-symlinks |
        { grep -F "$toolchain/" || true; } | sort -u
}

# Prints the conda packages that hold these files of the toolchain.
packages_of() {
    local files
    mapfile -t files < <(realpath --relative-to="$toolchain" "$@")
    # shellcheck disable=SC2016
    "$tools/bin/jq" -r '($ARGS.positional | INDEX(.)) as $wanted | select(any(.files[]; $wanted[.])) | .name' \
        "$toolchain"/conda-meta/*.json --args "${files[@]}"
}

# copy_libraries FOLDER LIBRARY...
copy_libraries() {
    cp --dereference "${@:2}" "$1"
    strip --strip-unneeded "$1"/*.so*
    # conda-forge's SQLiteCpp names SQLite by its whole path.
    "$tools/bin/patchelf" --replace-needed "$toolchain/lib/libsqlite3.so" libsqlite3.so.0 "$1"/libSQLiteCpp.so*
}

# bundle FOLDER
bundle() {
    local own=$1/lib/lockstep licences=$1/share/licenses/lockstep tools libraries packages cuda
    tools=$(environment environment-package)
    build_target lockstep
    say "gathering the libraries"
    cmake --install "$build" --prefix "$1" --strip >/dev/null
    mkdir -p "$own/fonts" "$own/qt6/plugins" "$own/qt6/translations"
    mv "$1/bin/lockstep" "$own"
    install "$root/packaging/launcher" "$1/bin/lockstep"
    # shellcheck disable=SC2016
    "$tools/bin/patchelf" --force-rpath --set-rpath '$ORIGIN' "$own/lockstep"

    # Each library already looks for the others beside it, and each plugin three folders up.
    mapfile -t libraries < <(libraries_of "$build/bin/lockstep" "${qt_plugins[@]/#/$toolchain/lib/qt6/plugins/}")
    copy_libraries "$own" "${libraries[@]}"
    (cd "$toolchain/lib/qt6/plugins" && cp --parents "${qt_plugins[@]}" "$own/qt6/plugins")
    printf '[Paths]\nPrefix = qt6\n' >"$own/qt.conf"
    for language in "$root"/resources/translations/lockstep_*.ts; do
        [[ ! -e $language ]] || cp "$toolchain/share/qt6/translations/qtbase_$(basename "${language##*lockstep_}" .ts).qm" \
            "$own/qt6/translations" || true
    done
    [[ $(ldd "$own/lockstep" "$own"/qt6/plugins/*/*.so) != *"$toolchain/"* ]] || fail "a library still needs $toolchain."
    cp "${fonts[@]/#/$toolchain/fonts/}" "$own/fonts"
    cp "$root/packaging/fonts.conf" "$own"

    # Beside the files' own packages: the header-only libraries, and the one that has FreeType's licence.
    mapfile -t packages < <(packages_of "${libraries[@]}" "${fonts[@]/#/$toolchain/fonts/}")
    PATH=$tools/bin:$PATH "$root/packaging/copy-licences" "$toolchain" "$licences" "${packages[@]}" \
        cli11 eigen nlohmann_json freetype
    if wants_cuda; then
        cuda=$(environment environment-cuda)
        cp --dereference "$cuda"/lib/libcublas{,Lt}.so.[0-9][0-9] "$own"
        PATH=$tools/bin:$PATH "$root/packaging/copy-licences" "$cuda" "$licences" libcublas cuda-cudart-static
    fi
}

# bundle_python FOLDER VERSION
# shellcheck disable=SC2034
bundle_python() {
    local licences=$1/lockstep-$2.dist-info/licenses tools older python build more_options libraries packages
    tools=$(environment environment-package)
    older=$(environment environment-wheel)
    for python in "$older/bin/python" "$toolchain/bin/python"; do
        build=$root/build/wheel-$("$python" -c 'import sys; print(sys.version_info.minor)')
        more_options=(-DLOCKSTEP_PYTHON_ONLY=ON -DLOCKSTEP_SITE_PACKAGES=. "-DPython_EXECUTABLE=$python"
            "-Dnanobind_DIR=$("$toolchain/bin/python" -m nanobind --cmake_dir)")
        build_target lockstep_python
        cmake --install "$build" --component python --prefix "$1" --strip >/dev/null
    done
    say "gathering the libraries"
    mapfile -t libraries < <(libraries_of "$build"/python/lockstep/*.so)
    mkdir "$1/lockstep.libs"
    copy_libraries "$1/lockstep.libs" "${libraries[@]}"
    mapfile -t packages < <(packages_of "${libraries[@]}")
    PATH=$tools/bin:$PATH "$root/packaging/copy-licences" "$toolchain" "$licences" "${packages[@]}" \
        eigen nanobind nlohmann_json
    cp "$root/LICENSE" "$licences"
    PATH=$tools/bin:$PATH "$older/bin/python" "$root/packaging/wheel/finish.py" "$1" "$2"
    [[ $(ldd "$1"/lockstep/*.so) != *@("$toolchain/"|"not found")* ]] || fail "a library still needs $toolchain."
}
