c_tests = ['error', 'files', 'text', 'wait']
