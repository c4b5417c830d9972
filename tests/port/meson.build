executable(
  'port-probe',
  'probe.c',
  dependencies: hil_static_dep,
  include_directories: hil_private,
)
