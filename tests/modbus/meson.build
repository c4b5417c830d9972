c_tests = ['adapter', 'bus', 'framer', 'map', 'noise']
c_test_support = files('rig.c')
