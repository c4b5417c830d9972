program = executable(
  'hil-net',
  'commands.c',
  'main.c',
  dependencies: tool_dep,
  install: true,
  install_tag: 'bin',
)
