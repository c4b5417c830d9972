program = executable(
  'hil-flash',
  'inspect.c',
  'job.c',
  'main.c',
  'operations.c',
  'options.c',
  'progress.c',
  'settings.c',
  'stored.c',
  dependencies: tool_dep,
  install: true,
  install_tag: 'bin',
)
