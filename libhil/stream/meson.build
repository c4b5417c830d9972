hil_sources += files(
  'config.c',
  'cursor.c',
  'history.c',
  'pace.c',
  'reader.c',
  'stream.c',
  'tap.c',
)
