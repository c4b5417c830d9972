# Under the prefix, where udev also looks for /usr and /usr/local, so that any prefix can be used.
install_data('60-libhil.rules', install_dir: 'lib/udev/rules.d', install_tag: 'runtime')
