hil_sources += files(
  'config.c',
  'cursor.c',
  'history.c',
  'reader.c',
  'stream.c',
  'tap.c',
)
