hil_sources += files(
  'board.c',
  'check.c',
  'clean.c',
  'drive.c',
  'hub.c',
  'job.c',
  'judge.c',
  'ports.c',
  'power.c',
  'save.c',
)
