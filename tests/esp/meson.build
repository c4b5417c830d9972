c_tests = ['compare', 'job', 'packet', 'stub']
c_test_deps = [dependency('zlib')]
