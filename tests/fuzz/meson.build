fuzz_targets = static_library(
  'fuzz-targets',
  files('flash.c', 'target.c', 'text.c', 'wire.c'),
  dependencies: hil_static_dep,
  include_directories: test_include,
)
fuzz_dep = declare_dependency(link_with: fuzz_targets, dependencies: hil_static_dep)

c_tests = ['replay']
c_test_deps = [fuzz_dep]
test_env += {'HIL_FUZZ_INPUTS': meson.current_source_dir() / 'inputs'}

# Only ci/fuzz.sh builds this, with clang.
executable(
  'fuzzer',
  'fuzzer.c',
  dependencies: fuzz_dep,
  include_directories: test_include,
  link_args: '-fsanitize=fuzzer',
  build_by_default: false,
)
