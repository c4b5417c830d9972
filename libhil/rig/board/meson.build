hil_sources += files(
  'board.c',
  'check.c',
  'clean.c',
  'command.c',
  'drive.c',
  'hub.c',
  'job.c',
  'judge.c',
  'other.c',
  'ports.c',
  'power.c',
  'save.c',
)
