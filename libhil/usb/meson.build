hil_sources += files(
  'access.c',
  'by_path.c',
  'json.c',
  'latency.c',
  'scan.c',
  'select.c',
  'selector.c',
  'serial.c',
  'sysfs.c',
  'watch.c',
)
libudev = dependency('libudev', required: get_option('udev'))
if libudev.found()
  hil_deps += libudev
  hil_args += '-DHIL_HAVE_UDEV'
endif
