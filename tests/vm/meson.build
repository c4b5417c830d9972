usbredir = dependency('libusbredirparser-0.5', required: false)
if usbredir.found()
  executable(
    'usb-adapter',
    files(
      'adapter/chips.c',
      'adapter/descriptors.c',
      'adapter/main.c',
      'adapter/redir.c',
      'adapter/wire.c',
    ),
    dependencies: usbredir,
  )
endif
