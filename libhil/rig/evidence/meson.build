hil_sources += files(
  'capture.c',
  'events.c',
  'files.c',
  'identity.c',
  'journal.c',
  'open.c',
  'origin.c',
  'place.c',
  'series.c',
  'sources.c',
  'sweep.c',
)
