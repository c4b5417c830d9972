c_tests = ['port', 'rfc2217']

executable(
  'port-probe',
  'probe.c',
  dependencies: hil_static_dep,
  include_directories: hil_private,
)
