c_tests = ['matcher', 'session', 'watch']
