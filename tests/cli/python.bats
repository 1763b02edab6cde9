#!/usr/bin/env bats
# The Python module. Debian's interpreter is the one that has numpy.
load helpers
load hosts

PYTHON=${PYTHON:-/usr/bin/python3}
export PYTHONDONTWRITEBYTECODE=1

@test "the installed module finds its library, and gives the commands' pixels and samples" {
    need_plain_build
    install_copy "$PWD/opt" install-library install-python
    packages=$(echo "$PWD"/opt/lib/python3*/site-packages)
    same "$(PYTHONPATH=$packages "$PYTHON" -c 'import bendkit; print(bendkit.library._name)')" "$PWD/opt/lib/libbendkit.so.1"
    PYTHONPATH=$packages "$PYTHON" "$ROOT/tests/hosts/test_module.py"
}

@test "pip installs it from its folder, with its types, and it finds the commands' library" {
    need_plain_build
    cp -r "$ROOT/common/hosts/python" source
    "$PYTHON" -m pip install -q --no-index --no-build-isolation --no-deps --no-cache-dir --target site ./source
    [[ -e site/bendkit/py.typed && -d site/bendkit-$(bendkit --version | cut -d' ' -f3).dist-info ]]
    cd site
    same "$("$PYTHON" -c 'import bendkit, numpy; print(bendkit.Chain("cmxskin --mono")(numpy.zeros((2, 3, 4), "u1")).shape)')" '(2, 3, 4)'
    run -1 env BENDKIT_LIBRARY=/nowhere.so "$PYTHON" -c 'import bendkit'
    [[ $output == *'ImportError: bendkit needs libbendkit.so.1'* ]]
}

@test "the examples of bendkit-hosts(7) run" {
    need_plain_build
    example_files
    mkdir bin
    ln -s "$PYTHON" bin/python3
    PATH=$PWD/bin:$PATH PYTHONPATH=$ROOT/common/hosts/python FREI0R_PATH=$LIB/frei0r-1 \
        run_examples "$ROOT/man/bendkit-hosts.7" 2>said
    lacks '^bendkit:' said
    same "$(probe wide.mp4 v width) $(probe keyed.mp4 v width)" '1080 64'
}
