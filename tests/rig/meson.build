c_tests = ['lease', 'queue']
executable('contend', 'contend.c', dependencies: hil_static_dep)
