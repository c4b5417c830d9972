executable(
  'hil-console',
  'attach.c',
  'coredump.c',
  'echo.c',
  'live.c',
  'main.c',
  'monitor.c',
  'options.c',
  'scan.c',
  'unity.c',
  dependencies: tool_dep,
  install: true,
)
