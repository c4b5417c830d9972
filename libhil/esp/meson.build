hil_sources += files(
  'compare.c',
  'config.c',
  'connect.c',
  'digest.c',
  'enter.c',
  'erase.c',
  'finish.c',
  'identify.c',
  'job.c',
  'lines.c',
  'link.c',
  'news.c',
  'packet.c',
  'read.c',
  'region.c',
  'report.c',
  'session.c',
  'spi.c',
  'stub.c',
  'stub_search.c',
  'table.c',
  'targets.c',
  'transfer.c',
  'write.c',
)
# Debian 12's libdeflate has a pkg-config file; Debian 11's has none.
deflate = dependency('libdeflate', required: false)
hil_deps += [
  deflate.found() ? deflate : cc.find_library('deflate'),
  dependency('libcrypto'),
  dependency('zlib'),
]
