hil_sources += files(
  'buffer.c',
  'error.c',
  'io.c',
  'json.c',
  'log.c',
  'parse.c',
  'process.c',
  'redact.c',
  'state.c',
  'tcp.c',
  'text.c',
  'trend.c',
  'wait.c',
)
hil_deps += dependency('threads')
