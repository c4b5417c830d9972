program = executable(
  'hil-modbus',
  'compute.c',
  'control.c',
  'line.c',
  'main.c',
  'master.c',
  'serve.c',
  'values.c',
  dependencies: tool_dep,
  install: true,
  install_tag: 'bin',
)
