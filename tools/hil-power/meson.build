program = executable(
  'hil-power',
  'commands.c',
  'cycle.c',
  'job.c',
  'main.c',
  dependencies: tool_dep,
  install: true,
  install_tag: 'bin',
)
configure_file(
  input: 'hil-power-hold@.service.in',
  output: 'hil-power-hold@.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: 'lib/systemd/system',
  install_tag: 'systemd',
)
