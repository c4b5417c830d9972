# A folder's meson.build lists its cmocka programs in c_tests, by name without "test_" and ".c".
# It may add sources that they share to c_test_support, and libraries to c_test_deps.
test_include = [hil_private, include_directories('.')]
test_env = {'HIL_EVIDENCE_DIR': meson.current_build_dir() / 'runs'}

foreach folder : [
  'base',
  'usb',
  'format',
  'port',
  'stream',
  'esp',
  'console',
  'power',
  'modbus',
  'net',
  'board',
  'faults',
  'rig',
  'sim',
  'vm',
  'fuzz',
  'reliability',
]
  c_tests = []
  c_test_support = []
  c_test_deps = []
  if import('fs').exists(folder / 'meson.build')
    subdir(folder)
  endif
  foreach name : c_tests
    program = executable(
      'test-@0@-@1@'.format(folder, name),
      folder / 'test_' + name + '.c',
      c_test_support,
      c_args: hil_args,
      dependencies: [hil_static_dep, cmocka, c_test_deps],
      include_directories: test_include,
    )
    test(name, program, suite: folder, timeout: 180, env: test_env)
  endforeach
endforeach
