project(
  'libhil',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-D_FILE_OFFSET_BITS=64',
  '-DHIL_VERSION="@0@"'.format(meson.project_version()),
  '-ffunction-sections',
  '-fdata-sections',
  language: 'c',
)
jansson = dependency('jansson')

subdir('libhil')
subdir('udev')
if get_option('tools')
  subdir('tools')
endif
if get_option('python').enabled()
  subdir('bindings/python')
endif
cmocka = dependency('cmocka', required: get_option('tests'))
if cmocka.found()
  subdir('tests')
  subdir('examples')
  subdir('bench')
endif
