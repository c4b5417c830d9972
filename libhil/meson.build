# Each layer adds to these.
hil_sources = []
hil_deps = [jansson, cc.find_library('m')]
hil_headers = [] # of libraries that are loaded on first use, and so not linked
hil_args = []

foreach layer : [
  'base',
  'usb',
  'format',
  'port',
  'stream',
  'esp',
  'console',
  'power',
  'modbus',
  'net',
  'board',
  'rig',
]
  subdir(layer)
endforeach

hil_public = include_directories('../include')
hil_private = include_directories('.')

hil_objects = static_library(
  'hil-objects',
  hil_sources,
  c_args: hil_args,
  dependencies: [hil_deps, hil_headers],
  include_directories: [hil_public, hil_private],
  pic: true,
  build_by_default: false,
)
libhil = both_libraries(
  'hil',
  objects: hil_objects.extract_all_objects(recursive: false),
  dependencies: hil_deps,
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'libhil.map',
  link_depends: 'libhil.map',
  version: meson.project_version(),
  soversion: '0',
  install: true,
)
install_subdir('../include/hil', install_dir: get_option('includedir'))
import('pkgconfig').generate(
  libhil,
  name: 'libhil',
  filebase: 'libhil',
  description: 'Flash, watch and power boards from CI',
)

hil_dep = declare_dependency(link_with: libhil, include_directories: hil_public)
meson.override_dependency('libhil', hil_dep)

# A program linked this way loads only the libraries that it uses, which shortens its start.
hil_static_dep = declare_dependency(
  link_with: libhil.get_static_lib(),
  link_args: '-Wl,--gc-sections',
  dependencies: hil_deps,
  include_directories: hil_public,
)
