hil_sources += files(
  'attach.c',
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
